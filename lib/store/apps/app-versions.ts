import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import type { App } from "@/lib/core/spec/app";
import { readStoredApp } from "@/lib/core/spec/read-stored-app";
import { storable } from "@/lib/core/text";
import { type Db, db, isInTransaction } from "@/lib/store/db";
import { packTextsOf } from "@/lib/store/packs/app-packs";

export interface LoadedApp {
  app: App;
  appVersion: number;
}

/** A stored version never changes, so it is read once. */
const versions = new LRUCache<string, App>({ max: 200 });

/** Counted from 1. Nothing for an app that has been deleted, or never was. */
export async function currentVersion(appId: string): Promise<number | undefined> {
  const row = await db().app.findFirst({ where: { id: storable(appId), deletedAt: null }, select: { version: true } });
  return row?.version;
}

/** The given version of an app, or its current one. */
export async function loadApp(appId: string, version?: number, client: Db = db()): Promise<LoadedApp> {
  const appVersion =
    version ?? (await client.app.findUniqueOrThrow({ where: { id: appId }, select: { version: true } })).version;
  const key = `${appId}@${appVersion}`;
  const app = versions.get(key) ?? (await readVersion(client, appId, appVersion));
  // A version that a transaction has just stored may yet be rolled back, and its number given to another text.
  if (!isInTransaction()) versions.set(key, app);
  return { app, appVersion };
}

async function readVersion(client: Db, appId: string, version: number): Promise<App> {
  const { yaml, hookIds } = await client.appVersion.findUniqueOrThrow({ where: { appId_version: { appId, version } } });
  const { app, diagnostics } = readStoredApp({ yaml, hookIds, packs: await packTextsOf(client, appId, version) });
  if (app) return app;
  throw new SluiceError(
    "invalid",
    `Version ${version} of ${appId} has errors. Open the app, fix them and save.`,
    diagnostics,
  );
}
