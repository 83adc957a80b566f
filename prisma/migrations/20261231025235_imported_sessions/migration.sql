-- AlterTable
ALTER TABLE "sessions" ADD COLUMN     "imported_lines" INTEGER,
ADD COLUMN     "transcript_id" TEXT;
