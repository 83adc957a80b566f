-- AlterTable
ALTER TABLE "apps" ADD COLUMN     "first_version" INTEGER NOT NULL DEFAULT 1;
