-- CreateTable
CREATE TABLE "deleted_imports" (
    "client_key" TEXT NOT NULL,
    "transcript_id" TEXT NOT NULL,

    CONSTRAINT "deleted_imports_pkey" PRIMARY KEY ("client_key","transcript_id")
);
