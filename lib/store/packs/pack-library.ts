import type { PackLibrary } from "@/lib/core/spec/pack/pack-library";
import type { PackReference } from "@/lib/core/spec/pack/pack-use";
import { db } from "@/lib/store/db";

/** What an app that lists these packs is read with: their current and pinned texts, and every required pack's. */
export async function packLibraryFor(references: PackReference[]): Promise<PackLibrary> {
  const packs = await db().pack.findMany({ where: { deletedAt: null }, orderBy: { name: "asc" } });
  const wanted = packs.flatMap(({ name, version: current, firstVersion, required }) => {
    const listed = references.filter((reference) => reference.name === name);
    const pins = listed.flatMap(({ pin }) => (pin !== undefined && pin >= firstVersion ? pin : []));
    return required || listed.length > 0 ? [{ name, version: { in: [...new Set([current, ...pins])] } }] : [];
  });
  const select = { name: true, version: true, yaml: true };
  const rows = wanted.length > 0 ? await db().packVersion.findMany({ where: { OR: wanted }, select }) : [];
  const currentVersions = new Map(packs.map(({ name, version }) => [name, version]));
  return {
    texts: rows.map((row) => ({ ...row, isPinned: row.version !== currentVersions.get(row.name) })),
    names: packs.map(({ name }) => name),
  };
}
