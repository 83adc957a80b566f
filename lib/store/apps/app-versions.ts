import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import type { App } from "@/lib/core/spec/app";
import { readStoredApp } from "@/lib/core/spec/read-stored-app";
import { storable } from "@/lib/core/text";
import { type Db, db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import { packTextsOf } from "@/lib/store/packs/app-packs";

export interface LoadedApp {
  app: App;
  appVersion: number;
}

/** A stored version never changes, so it is read once. */
const versions = new LRUCache<string, App>({ max: 200 });

/** The number of an app's current version, from 1. Returns nothing if the app is deleted or doesn't exist. */
export async function currentVersion(appId: string): Promise<number | undefined> {
  const [row] = await directQuery<{ version: number }>(
    db(),
    sql`
    SELECT version FROM apps WHERE id = ${storable(appId)} AND deleted_at IS NULL`,
  );
  return row?.version;
}

/** The number of an app's last version, even if the app has been deleted. */
export async function lastVersion(appId: string, client: Db = db()): Promise<number> {
  const [row] = await directQuery<{ version: number }>(client, sql`SELECT version FROM apps WHERE id = ${appId}`);
  if (!row) throw new Error(`There is no app named ${appId}.`);
  return row.version;
}

/** The given version of an app, or its current one. */
export async function loadApp(appId: string, version?: number, client: Db = db()): Promise<LoadedApp> {
  const appVersion = version ?? (await lastVersion(appId, client));
  return { app: versions.get(`${appId}@${appVersion}`) ?? (await readVersion(client, appId, appVersion)), appVersion };
}

async function readVersion(client: Db, appId: string, version: number): Promise<App> {
  const [row] = await client.$queryRaw<{ yaml: string; hookIds: string[] | null; isUncommitted: boolean | null }[]>`
    SELECT yaml, hook_ids AS "hookIds", xmin = pg_current_xact_id_if_assigned()::xid AS "isUncommitted"
    FROM app_versions WHERE app_id = ${appId} AND version = ${version}`;
  if (!row) throw new Error(`${appId} has no version ${version}.`);
  const packs = await packTextsOf(client, appId, version);
  const { app, diagnostics } = readStoredApp({ yaml: row.yaml, hookIds: row.hookIds ?? [], packs });
  if (!app) {
    const message = `Version ${version} of ${appId} has errors. Open the app, fix them and save.`;
    throw new SluiceError("invalid", message, diagnostics);
  }
  // A version that this transaction has stored may yet be rolled back, and its number given to another text.
  if (!row.isUncommitted) versions.set(`${appId}@${version}`, app);
  return app;
}

/** Like `currentVersion`, but throws if there is no such app. */
export async function requireVersion(appId: string): Promise<number> {
  const version = await currentVersion(appId);
  if (!version) throw new SluiceError("not_found", `There is no app named ${appId}.`);
  return version;
}
