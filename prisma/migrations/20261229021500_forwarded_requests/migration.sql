-- CreateTable
CREATE TABLE "forwarded_requests" (
    "id" TEXT NOT NULL,
    "stream_id" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "forwarded_requests_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "forwarded_requests" ADD CONSTRAINT "forwarded_requests_stream_id_fkey" FOREIGN KEY ("stream_id") REFERENCES "streams"("id") ON DELETE CASCADE ON UPDATE CASCADE;
