-- CreateTable
CREATE TABLE "sealed_arguments" (
    "stream_id" TEXT NOT NULL,
    "call_id" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "sealed_value" BYTEA NOT NULL,

    CONSTRAINT "sealed_arguments_pkey" PRIMARY KEY ("stream_id","call_id","mark")
);

-- AddForeignKey
ALTER TABLE "sealed_arguments" ADD CONSTRAINT "sealed_arguments_stream_id_fkey" FOREIGN KEY ("stream_id") REFERENCES "streams"("id") ON DELETE CASCADE ON UPDATE CASCADE;
