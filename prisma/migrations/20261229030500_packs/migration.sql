-- AlterTable
ALTER TABLE "app_versions" ADD COLUMN     "note" TEXT;

-- CreateTable
CREATE TABLE "packs" (
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "required" BOOLEAN NOT NULL DEFAULT false,
    "version" INTEGER NOT NULL,
    "first_version" INTEGER NOT NULL DEFAULT 1,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "deleted_at" TIMESTAMPTZ(3),

    CONSTRAINT "packs_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "pack_versions" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "yaml" TEXT NOT NULL,
    "author_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "pack_versions_pkey" PRIMARY KEY ("name","version")
);

-- CreateTable
CREATE TABLE "app_version_packs" (
    "app_id" TEXT NOT NULL,
    "app_version" INTEGER NOT NULL,
    "pack_name" TEXT NOT NULL,
    "pack_version" INTEGER NOT NULL,
    "is_pinned" BOOLEAN NOT NULL,

    CONSTRAINT "app_version_packs_pkey" PRIMARY KEY ("app_id","app_version","pack_name")
);

-- AddForeignKey
ALTER TABLE "pack_versions" ADD CONSTRAINT "pack_versions_name_fkey" FOREIGN KEY ("name") REFERENCES "packs"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "app_version_packs" ADD CONSTRAINT "app_version_packs_app_id_app_version_fkey" FOREIGN KEY ("app_id", "app_version") REFERENCES "app_versions"("app_id", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "app_version_packs" ADD CONSTRAINT "app_version_packs_pack_name_pack_version_fkey" FOREIGN KEY ("pack_name", "pack_version") REFERENCES "pack_versions"("name", "version") ON DELETE RESTRICT ON UPDATE CASCADE;
