-- AlterTable
ALTER TABLE "streams" ADD COLUMN     "postponed_at" TIMESTAMPTZ(3),
ADD COLUMN     "postponed_failures" INTEGER,
ADD COLUMN     "postponed_for" TEXT;

-- CreateIndex
CREATE INDEX "streams_postponed_for_postponed_at_idx" ON "streams"("postponed_for", "postponed_at") WHERE (postponed_for IS NOT NULL);
