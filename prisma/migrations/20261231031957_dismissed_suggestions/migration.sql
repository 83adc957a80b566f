-- CreateTable
CREATE TABLE "dismissed_suggestions" (
    "app_id" TEXT NOT NULL,
    "suggestion_id" TEXT NOT NULL,

    CONSTRAINT "dismissed_suggestions_pkey" PRIMARY KEY ("app_id","suggestion_id")
);
