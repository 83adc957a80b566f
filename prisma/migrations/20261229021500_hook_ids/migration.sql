-- AlterTable
ALTER TABLE "app_versions" ADD COLUMN     "hook_ids" TEXT[] DEFAULT ARRAY[]::TEXT[];
