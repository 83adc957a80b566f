import { type Diagnostic, SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { assertReplaces } from "@/lib/services/apps/assert-replaces";
import { type Db, joinTransaction } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { lockPacks, packsInUse } from "@/lib/store/packs/app-packs";
import { currentPack, storePackVersion } from "@/lib/store/packs/pack-versions";
import { brokenFollowerErrors, checkPack } from "./check-pack";
import { appsInWords, type PackChange, readFollowers } from "./followers";
import { updateFollowers } from "./update-followers";

interface PackDraft {
  yaml: string;
  /** The name that the text must have, when the caller already knows which pack it is. */
  name?: string;
  /** The version that the draft is based on, or `none` for a pack that must not exist yet. Unset, any will do. */
  replaces?: number | "none";
}

interface SavedPack {
  name: string;
  version: number;
  diagnostics: Diagnostic[];
  /** The ids of the apps that follow it. */
  apps: string[];
}

/** A pack's new version, which its followers have yet to get. */
export interface StoredPack extends PackChange {
  version: number;
  yaml: string;
  diagnostics: Diagnostic[];
  /** False when the text was the current one already. */
  isChanged: boolean;
}

/** Stores the text as the pack's next version, and gives each app that follows it a new version. All or nothing. */
export function savePack(actor: Actor, draft: PackDraft): Promise<SavedPack> {
  return joinTransaction(async (tx) => {
    const stored = await storePack(tx, actor, draft);
    await applyStoredPacks(tx, actor, [stored]);
    const { name, version, diagnostics } = stored;
    return { name, version, diagnostics, apps: await followersOf(tx, name) };
  });
}

/** The first half of a save. A push stores its apps between the two, so that a pack and its apps can change together. */
export async function storePack(
  tx: Db,
  actor: Actor,
  { yaml, name: expected, replaces }: PackDraft,
): Promise<StoredPack> {
  requireAdmin(actor, "edit packs");
  const { pack, diagnostics } = checkPack(yaml, expected);
  const { name, required } = pack;
  await lockPacks(tx);
  const current = await currentPack(tx, name);
  assertReplaces("pack", name, replaces, current?.version ?? "none");
  const same = current?.yaml === yaml ? current.version : undefined;
  const version = same ?? (await storePackVersion(tx, pack, { yaml, authorId: actor.id }));
  return { name, required, version, yaml, diagnostics, isChanged: same === undefined };
}

/** The second half of a save. It throws if an app would be invalid, and the transaction then stores nothing. */
export async function applyStoredPacks(tx: Db, actor: Actor, stored: StoredPack[]): Promise<void> {
  const changed = stored.filter(({ isChanged }) => isChanged);
  if (!changed[0]) return;
  const { followers, broken } = await readFollowers(changed);
  const [first, ...others] = broken;
  if (first) {
    const more = others.length > 0 ? ` So would ${appsInWords(others.map(({ appId }) => appId))}.` : "";
    const diagnostics = brokenFollowerErrors(changed[0].yaml, broken);
    throw new SluiceError("invalid", `Nothing was saved. ${first.message}${more}`, diagnostics);
  }
  await updateFollowers(tx, followers, actor.id);
  for (const { name, version } of changed) {
    await recordChange(tx, { userId: actor.id, subject: "pack", id: name, deed: "saved", note: `version ${version}` });
  }
}

/** The ids of the apps that follow a pack's current version. Those that pin a version are not among them. */
export async function followersOf(db: Db, name: string): Promise<string[]> {
  return (await packsInUse(db, [name])).filter(({ isPinned }) => !isPinned).map(({ appId }) => appId);
}
