-- A mark now belongs to one step, and to the saved pipeline where its schedule follows one.
ALTER TABLE "read_marks" RENAME COLUMN "schedule_id" TO "reader_id";
ALTER TABLE "read_marks" DROP CONSTRAINT "read_marks_pkey",
ADD COLUMN     "step_key" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "read_marks_pkey" PRIMARY KEY ("reader_id", "step_key", "session_id");
UPDATE "read_marks" SET "reader_id" = "schedules"."pipeline_id"
FROM "schedules" WHERE "schedules"."id" = "reader_id" AND "schedules"."pipeline_id" IS NOT NULL;

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "delivery_key" TEXT;

-- CreateIndex
CREATE INDEX "runs_delivery_key_idx" ON "runs"("delivery_key");
