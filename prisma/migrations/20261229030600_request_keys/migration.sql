-- CreateTable
CREATE TABLE "request_keys" (
    "stream_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "request_id" TEXT NOT NULL,
    "after" INTEGER NOT NULL,

    CONSTRAINT "request_keys_pkey" PRIMARY KEY ("stream_id","key")
);

-- AddForeignKey
ALTER TABLE "request_keys" ADD CONSTRAINT "request_keys_stream_id_fkey" FOREIGN KEY ("stream_id") REFERENCES "streams"("id") ON DELETE CASCADE ON UPDATE CASCADE;
