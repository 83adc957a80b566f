import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import type { App } from "@/lib/core/spec/app";
import { withHookIds } from "@/lib/core/spec/hooks/identity";
import { readApp } from "@/lib/core/spec/read-app";
import { storable } from "@/lib/core/text";
import { type Db, db } from "@/lib/store/db";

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
  versions.set(key, app);
  return { app, appVersion };
}

async function readVersion(client: Db, appId: string, version: number): Promise<App> {
  const { yaml, hookIds } = await client.appVersion.findUniqueOrThrow({ where: { appId_version: { appId, version } } });
  const { app, diagnostics } = readApp(yaml, { isStored: true });
  if (app) return withHookIds(app, hookIds);
  throw new SluiceError(
    "invalid",
    `Version ${version} of ${appId} has errors. Open the app, fix them and save.`,
    diagnostics,
  );
}
