import { isSluiceError } from "@/lib/core/errors";
import { Redactor, redactorOf } from "@/lib/core/secrets/redactor";
import type { Db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import { loadApp } from "./app-versions";

/** The redactor of an app's current version, for text that is stored outside a turn. Nothing if it doesn't redact. */
export async function redactorOfApp(db: Db, appId: string | undefined): Promise<Redactor | undefined> {
  if (!appId) return undefined;
  const [app] = await directQuery<AppRow>(db, sql`SELECT id, version FROM apps WHERE id = ${appId}`);
  return app && redactorAt(db, app);
}

/** The same, for the app that a chat or a run belongs to. */
export async function redactorOfStream(db: Db, streamId: string | undefined): Promise<Redactor | undefined> {
  if (!streamId) return undefined;
  const [app] = await directQuery<AppRow>(
    db,
    sql`
    SELECT id, version FROM apps WHERE id IN (
      SELECT app_id FROM sessions WHERE id = ${streamId} UNION ALL SELECT app_id FROM runs WHERE id = ${streamId})`,
  );
  return app && redactorAt(db, app);
}

type AppRow = { id: string; version: number };

async function redactorAt(db: Db, { id, version }: AppRow): Promise<Redactor | undefined> {
  try {
    return redactorOf((await loadApp(id, version, db)).app);
  } catch (error) {
    // A version that can't be read may ask for redaction, and what is stored can't be taken back.
    if (isSluiceError(error)) return new Redactor();
    throw error;
  }
}
