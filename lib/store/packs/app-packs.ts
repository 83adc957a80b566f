import type { App } from "@/lib/core/spec/app";
import type { PackText } from "@/lib/core/spec/pack/pack-library";
import type { Db } from "@/lib/store/db";

/** Keeps every pack as it is until `tx` ends, so that an app that is being saved can't miss a change to one. */
export async function lockPacksForReading(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended('packs', 0))`;
}

/** For a change to a pack: blocks other such changes, and every `lockPacksForReading`, until `tx` ends. */
export async function lockPacks(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('packs', 0))`;
}

/** Records which pack texts each of these new app versions was made from. */
export async function recordPacksOf(tx: Db, versions: { app: App; version: number }[]): Promise<void> {
  const data = versions.flatMap(({ app, version: appVersion }) =>
    (app.packs ?? []).map(({ name, version, isPinned }) => {
      if (version === undefined) throw new Error(`An app can't be stored with a draft of the pack ${name}.`);
      return { appId: app.app.app_id, appVersion, packName: name, packVersion: version, isPinned };
    }),
  );
  if (data.length > 0) await tx.appVersionPack.createMany({ data });
}

/** The pack texts that one version of an app was made from. */
export function packTextsOf(db: Db, appId: string, appVersion: number): Promise<PackText[]> {
  return db.$queryRaw<PackText[]>`
    SELECT v.name, v.version, v.yaml, p.is_pinned AS "isPinned"
    FROM app_version_packs p JOIN pack_versions v ON (v.name, v.version) = (p.pack_name, p.pack_version)
    WHERE p.app_id = ${appId} AND p.app_version = ${appVersion}
    ORDER BY v.name`;
}

/** A pack that the current version of an app has. */
export interface PackInUse {
  appId: string;
  name: string;
  version: number;
  isPinned: boolean;
}

/** For every app that has not been deleted, in the order of their ids. With `names`, only those packs. */
export function packsInUse(db: Db, names?: string[]): Promise<PackInUse[]> {
  return db.$queryRaw<PackInUse[]>`
    SELECT p.app_id AS "appId", p.pack_name AS name, p.pack_version AS version, p.is_pinned AS "isPinned"
    FROM apps a JOIN app_version_packs p ON (p.app_id, p.app_version) = (a.id, a.version)
    WHERE a.deleted_at IS NULL AND (${names === undefined} OR p.pack_name = ANY(${names ?? []}::text[]))
    ORDER BY p.app_id, p.pack_name`;
}
