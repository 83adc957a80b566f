-- CreateTable
CREATE TABLE "machines" (
    "app_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "agents" TEXT[],
    "policy_version" INTEGER NOT NULL,
    "backlog" INTEGER NOT NULL,
    "last_event_at" TIMESTAMPTZ(3),
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "machines_pkey" PRIMARY KEY ("app_id","user_id","id")
);

-- CreateIndex
CREATE INDEX "request_keys_key_idx" ON "request_keys"("key");
