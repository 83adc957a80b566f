-- CreateTable
CREATE TABLE "used_secrets" (
    "session_id" TEXT NOT NULL,
    "workdir" TEXT,
    "fingerprint" TEXT NOT NULL,
    "placeholder" TEXT NOT NULL,
    "sealed_value" BYTEA NOT NULL,

    CONSTRAINT "used_secrets_pkey" PRIMARY KEY ("session_id","fingerprint")
);

-- CreateIndex
CREATE INDEX "used_secrets_workdir_idx" ON "used_secrets"("workdir");

-- AddForeignKey
ALTER TABLE "used_secrets" ADD CONSTRAINT "used_secrets_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
