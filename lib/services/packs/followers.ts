import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { App } from "@/lib/core/spec/app";
import { withHookIds } from "@/lib/core/spec/hooks/identity";
import type { PackHeader } from "@/lib/core/spec/pack/pack";
import { type PackText, withDrafts } from "@/lib/core/spec/pack/pack-library";
import { readApp } from "@/lib/core/spec/read-app";
import { db } from "@/lib/store/db";
import { packsInUse } from "@/lib/store/packs/app-packs";
import { packLibraryFor } from "@/lib/store/packs/pack-library";

/** A pack's new state. A draft has no `version`. */
export interface PackChange extends Pick<PackHeader, "name" | "required"> {
  version?: number;
}

/** An app's current version, read again with packs that have changed. */
export interface Follower {
  app: App;
  version: number;
  yaml: string;
  hookIds: string[];
  /** The pack changes that apply to this app. */
  changes: PackChange[];
}

/** An app that the changed packs would make invalid. `message` names it and says why. */
export interface BrokenFollower {
  appId: string;
  message: string;
}

/** The apps that a pack's unsaved text would change. */
export function readFollowersOfDraft({ name, required }: PackHeader, yaml: string) {
  return readFollowers([{ name, required }], [{ name, yaml }]);
}

/** Reads each app that has yet to get one of these changes: it follows the pack, or the pack is required. */
export async function readFollowers(changes: PackChange[], drafts: PackText[] = []) {
  const inUse = await packsInUse(db());
  const uses = new Map(inUse.map((use) => [`${use.appId} ${use.name}`, use]));
  const references = inUse.map(({ name, version, isPinned }) => ({ name, pin: isPinned ? version : undefined }));
  const packs = withDrafts(await packLibraryFor(references), drafts);

  const followers: Follower[] = [];
  const broken: BrokenFollower[] = [];
  const apps = await db().app.findMany({ where: { deletedAt: null }, orderBy: { id: "asc" } });
  for (const { id: appId, version } of apps) {
    const reaching = changes.filter(({ name, required, version }) => {
      const use = uses.get(`${appId} ${name}`);
      return use && !use.isPinned ? use.version !== version : required;
    });
    if (reaching.length === 0) continue;

    const where = { appId_version: { appId, version } };
    const { yaml, hookIds } = await db().appVersion.findUniqueOrThrow({ where });
    const { app, diagnostics } = readApp(yaml, { isStored: true, packs, hasNewPacks: true });
    if (app) followers.push({ app: withHookIds(app, hookIds), version, yaml, hookIds, changes: reaching });
    else {
      const error = diagnostics.find(({ severity }) => severity === "error");
      const message = `The app "${appId}" would be invalid, at its line ${error?.line}: ${error?.message}`;
      broken.push({ appId, message });
    }
    await yieldToEventLoop();
  }
  return { followers, broken };
}

/** Such as `"a", "b" and 3 more`. */
export function appsInWords(appIds: string[]): string {
  const shown = appIds.slice(0, 20).map((id) => `"${id}"`);
  const rest = appIds.length - shown.length;
  return new Intl.ListFormat("en-GB").format(rest > 0 ? [...shown, `${rest} more`] : shown);
}
