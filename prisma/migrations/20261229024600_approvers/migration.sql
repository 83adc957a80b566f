-- AlterTable
ALTER TABLE "approvals" ADD COLUMN     "approvers" TEXT[] DEFAULT ARRAY[]::TEXT[];
