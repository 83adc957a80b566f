import type { PackHeader } from "@/lib/core/spec/pack/pack";
import { storable } from "@/lib/core/text";
import type { Db } from "@/lib/store/db";

/** The current version of a pack, with its text. Returns nothing if the pack is deleted or doesn't exist. */
export async function currentPack(db: Db, name: string) {
  const pack = await db.pack.findFirst({ where: { name: storable(name), deletedAt: null }, omit: { deletedAt: true } });
  if (!pack) return undefined;
  const { yaml } = await db.packVersion.findUniqueOrThrow({ where: { name_version: { name, version: pack.version } } });
  return { ...pack, yaml };
}

/** Stores the text as the pack's next version, and returns its number. `tx` must hold `lockPacks`. */
export async function storePackVersion(
  tx: Db,
  { name, description, required }: PackHeader,
  { yaml, authorId }: { yaml: string; authorId?: string },
): Promise<number> {
  const stored = await tx.pack.findUnique({ where: { name } });
  const version = (stored?.version ?? 0) + 1;
  const head = { description: storable(description), required, version, deletedAt: null };
  const update = stored?.deletedAt ? { ...head, firstVersion: version } : head;
  await tx.pack.upsert({ where: { name }, create: { name, ...head }, update });
  await tx.packVersion.create({ data: { name, version, yaml, authorId } });
  return version;
}
