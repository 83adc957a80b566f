-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "rerun_of" TEXT;

-- Until now, only a run's first event said which run it repeats.
UPDATE "runs" SET "rerun_of" = "events"."data" ->> 'rerunOf'
FROM "events"
WHERE "events"."stream_id" = "runs"."id" AND "events"."seq" = 1 AND "events"."data" ->> 'rerunOf' IS NOT NULL;

-- CreateIndex
CREATE INDEX "runs_rerun_of_idx" ON "runs"("rerun_of");
