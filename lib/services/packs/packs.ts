import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { isBuiltInPack, type PackLibrary } from "@/lib/core/spec/pack/pack-library";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { containing, type PageQuery, pageQuery, readPage } from "@/lib/services/paging";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { lockPacks, type PackInUse, packsInUse } from "@/lib/store/packs/app-packs";
import { packLibraryFor } from "@/lib/store/packs/pack-library";
import { currentPack } from "@/lib/store/packs/pack-versions";
import { refuseBuiltIn } from "./check-pack";
import { appsInWords } from "./followers";

async function findPack(name: string) {
  const pack = await currentPack(db(), name);
  if (!pack) throw new SluiceError("not_found", `There is no pack "${name}". See Packs for the ones that exist.`);
  return pack;
}

/** `apps` follow the pack's current version, and `pinnedBy` keep one of their choice. */
function usageOf(name: string, inUse: PackInUse[]) {
  const uses = inUse.filter((use) => use.name === name);
  return {
    isBuiltIn: isBuiltInPack(name),
    apps: uses.filter(({ isPinned }) => !isPinned).map(({ appId }) => appId),
    pinnedBy: uses.filter(({ isPinned }) => isPinned).map(({ appId, version }) => ({ appId, version })),
  };
}

/** The current version, with its text. Everyone who is signed in may read every pack. */
export async function getPack(_actor: Actor, name: string) {
  return { ...(await findPack(name)), ...usageOf(name, await packsInUse(db(), [name])) };
}

export const packsQuery = pageQuery.extend({ search: z.string().trim().max(200).default("") });

export async function listPacks(_actor: Actor, { search, ...page }: z.infer<typeof packsQuery>) {
  const contains = containing(search);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().pack.findMany({
      where: { deletedAt: null, OR: [{ name: contains }, { description: contains }] },
      select: { name: true, description: true, required: true, version: true, updatedAt: true },
      orderBy: { name: "asc" },
      ...window,
    }),
  );
  const names = rows.map(({ name }) => name);
  const inUse = await packsInUse(db(), names);
  return { packs: rows.map((row) => ({ ...row, ...usageOf(row.name, inUse) })), hasMore };
}

export async function listPackVersions(_actor: Actor, name: string, page: PageQuery) {
  await findPack(name);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().packVersion.findMany({
      where: { name },
      select: { version: true, authorId: true, createdAt: true },
      orderBy: { version: "desc" },
      ...window,
    }),
  );
  const authors = await db().user.findMany({ where: { id: { in: rows.flatMap((row) => row.authorId ?? []) } } });
  const emailOf = (id: string | null) => authors.find((author) => author.id === id)?.email ?? null;
  return { versions: rows.map(({ authorId, ...row }) => ({ ...row, author: emailOf(authorId) })), hasMore };
}

/** This works for a deleted pack too, since old versions of apps were made from it. */
export async function getPackVersion(_actor: Actor, name: string, version: number) {
  const where = { name_version: { name, version } };
  const found = await db().packVersion.findUnique({ where, omit: { authorId: true } });
  if (!found) throw new SluiceError("not_found", `"${name}" has no version ${version}. List its versions first.`);
  return found;
}

/** What `readApp` needs for a text that lists these packs, each as `house-rules` or `house-rules@3`. */
export function getPackLibrary(_actor: Actor, uses: string[]): Promise<PackLibrary> {
  return packLibraryFor(uses.map(parsePackReference));
}

/** Hides a pack that no app has. Its versions stay, and saving the same name again brings it back. */
export async function deletePack(actor: Actor, name: string): Promise<void> {
  requireAdmin(actor, "delete packs");
  refuseBuiltIn(name);
  await db().$transaction(async (tx) => {
    await lockPacks(tx);
    const { required } = await findPack(name);
    const appIds = (await packsInUse(tx, [name])).map(({ appId }) => appId);
    if (appIds.length > 0) {
      const advice = required ? "Save it with `required: false` first." : "Take it out of `runtime.packs` there first.";
      throw new SluiceError("conflict", `The pack "${name}" is in use by ${appsInWords(appIds)}. ${advice}`);
    }
    await tx.pack.update({ where: { name }, data: { deletedAt: new Date() } });
    await recordChange(tx, { userId: actor.id, subject: "pack", id: name, deed: "deleted" });
  });
}
