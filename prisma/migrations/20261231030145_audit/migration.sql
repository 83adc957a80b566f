-- CreateTable
CREATE TABLE "deleted_chats" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "app_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "parent_id" TEXT,
    "deleted_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "deleted_chats_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_sender" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "owner" TEXT,
    "due_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "sent_at" TIMESTAMPTZ(3),

    CONSTRAINT "audit_sender_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_cursors" (
    "stream_id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,

    CONSTRAINT "audit_cursors_pkey" PRIMARY KEY ("stream_id")
);

-- CreateTable
CREATE TABLE "unsent_entries" (
    "stream_id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "hash" BYTEA NOT NULL,
    "entry" JSON NOT NULL,
    "params" JSON,
    "data" JSON NOT NULL,

    CONSTRAINT "unsent_entries_pkey" PRIMARY KEY ("stream_id","seq")
);

-- CreateIndex
CREATE INDEX "deleted_chats_deleted_at_idx" ON "deleted_chats"("deleted_at");

-- CreateIndex
CREATE INDEX "deleted_chats_parent_id_idx" ON "deleted_chats"("parent_id");

-- AddForeignKey
ALTER TABLE "deleted_chats" ADD CONSTRAINT "deleted_chats_id_fkey" FOREIGN KEY ("id") REFERENCES "streams"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_cursors" ADD CONSTRAINT "audit_cursors_stream_id_fkey" FOREIGN KEY ("stream_id") REFERENCES "streams"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A server that is already in use goes on erasing the entries of deleted chats, and offers its owner the choice.
INSERT INTO "preferences" ("key", "value")
SELECT 'audit', '{"keepDeletedChats": false, "isOffered": true}' WHERE EXISTS (SELECT FROM "users");
