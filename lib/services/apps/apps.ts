import { z } from "zod";
import { type Diagnostic, SluiceError } from "@/lib/core/errors";
import { hookIdsOf } from "@/lib/core/spec/hooks/identity";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { stopWorkOfApp } from "@/lib/services/chats/stop-work";
import { containing, type PageQuery, pageQuery, readPage } from "@/lib/services/paging";
import { loadApp } from "@/lib/store/apps/app-versions";
import { scheduleChannels } from "@/lib/store/channels/channels";
import { recordChannelOwners } from "@/lib/store/channels/owners";
import { db, joinTransaction } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { recordChange } from "@/lib/store/log/streams";
import { lockPacksForReading, packTextsOf, recordPacksOf } from "@/lib/store/packs/app-packs";
import { assertReplaces } from "./assert-replaces";
import { checkApp } from "./check-app";

interface AppDraft {
  yaml: string;
  /** The id that the text must have, when the caller already knows which app it is. */
  appId?: string;
  /** The version that the draft is based on, or `none` for an app that must not exist yet. Unset, any will do. */
  replaces?: number | "none";
}

export interface SavedApp {
  appId: string;
  version: number;
  diagnostics: Diagnostic[];
}

/** Stores the text as the app's next version. An invalid text stores nothing. */
export async function saveApp(actor: Actor, { yaml, appId: expectedId, replaces }: AppDraft): Promise<SavedApp> {
  requireAdmin(actor, "edit apps");
  return joinTransaction(async (tx) => {
    await lockPacksForReading(tx);
    const { app, diagnostics } = await checkApp(actor, yaml, expectedId);
    const appId = app.app.app_id;
    await lockName(tx, `app ${appId}`);
    const stored = await tx.app.findUnique({ where: { id: appId } });
    assertReplaces("app", appId, replaces, stored && !stored.deletedAt ? stored.version : "none");

    const version = (stored?.version ?? 0) + 1;
    const head = { name: storable(app.app.name), description: storable(app.app.description), version, deletedAt: null };
    const update = stored?.deletedAt ? { ...head, firstVersion: version } : head;
    await tx.app.upsert({ where: { id: appId }, create: { id: appId, ...head }, update });
    await tx.appVersion.create({
      data: { appId, version, yaml, hookIds: hookIdsOf(app).map(storable), authorId: actor.id },
    });
    await recordPacksOf(tx, [{ app, version }]);
    await recordChannelOwners(tx, app, { userId: actor.id, replaces: stored?.deletedAt ? undefined : stored?.version });
    await scheduleChannels(tx, app);
    await recordChange(tx, { userId: actor.id, subject: "app", id: appId, deed: "saved", appId, appVersion: version });
    return { appId, version, diagnostics };
  });
}

function noSuchApp(appId: string): SluiceError {
  return new SluiceError("not_found", `There is no app "${appId}". See Apps for the ones that exist.`);
}

async function findApp(appId: string) {
  const app = await db().app.findFirst({ where: { id: appId, deletedAt: null } });
  if (!app) throw noSuchApp(appId);
  return app;
}

/** The current version, with its text. Everyone who is signed in may read every app. */
export async function getApp(_actor: Actor, appId: string) {
  const { name, description, version, firstVersion, updatedAt } = await findApp(appId);
  const { yaml } = await db().appVersion.findUniqueOrThrow({ where: { appId_version: { appId, version } } });
  return {
    appId,
    version,
    firstVersion,
    name,
    description,
    updatedAt,
    hasAgents: await hasAgents(appId, version),
    yaml,
  };
}

/**
 * A version that can't be read must still open, to be fixed. It counts as having agents, so that starting a chat
 * reports the error.
 */
async function hasAgents(appId: string, version: number): Promise<boolean> {
  try {
    return (await loadApp(appId, version)).app.agents.length > 0;
  } catch (error) {
    if (error instanceof SluiceError && error.code === "invalid") return true;
    throw error;
  }
}

export const appsQuery = pageQuery.extend({ search: z.string().trim().max(200).default("") });

export async function listApps(_actor: Actor, { search, ...page }: z.infer<typeof appsQuery>) {
  const contains = containing(search);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().app.findMany({
      where: { deletedAt: null, OR: [{ id: contains }, { name: contains }] },
      select: { id: true, name: true, description: true, version: true, updatedAt: true },
      orderBy: [{ updatedAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  return { apps: rows.map(({ id, ...app }) => ({ appId: id, ...app })), hasMore };
}

export async function listAppVersions(_actor: Actor, appId: string, page: PageQuery) {
  await findApp(appId);
  const { rows, hasMore } = await readPage(page, (window) =>
    db().appVersion.findMany({
      where: { appId },
      select: { version: true, authorId: true, createdAt: true, note: true },
      orderBy: { version: "desc" },
      ...window,
    }),
  );
  const authors = await db().user.findMany({ where: { id: { in: rows.map((row) => row.authorId) } } });
  const emails = new Map(authors.map(({ id, email }) => [id, email]));
  return { versions: rows.map(({ authorId, ...row }) => ({ ...row, author: emails.get(authorId) ?? null })), hasMore };
}

/** This works for a deleted app too, since past events refer to its versions. */
export async function getAppVersion(_actor: Actor, appId: string, version: number) {
  const found = await db().appVersion.findUnique({
    where: { appId_version: { appId, version } },
    select: { appId: true, version: true, createdAt: true, yaml: true, hookIds: true, note: true },
  });
  if (!found) throw new SluiceError("not_found", `"${appId}" has no version ${version}. List its versions first.`);
  return { ...found, packs: await packTextsOf(db(), appId, version) };
}

/** Hides the app and stops its work. Its versions and chats stay, and saving the same id again brings it back. */
export async function deleteApp(actor: Actor, appId: string): Promise<void> {
  requireAdmin(actor, "delete apps");
  const { version } = await db().$transaction(async (tx) => {
    await lockPacksForReading(tx);
    const { count } = await tx.app.updateMany({
      where: { id: appId, deletedAt: null },
      data: { deletedAt: new Date() },
    });
    if (count === 0) throw noSuchApp(appId);
    await recordChange(tx, { userId: actor.id, subject: "app", id: appId, deed: "deleted", appId });
    return tx.app.findUniqueOrThrow({ where: { id: appId } });
  });
  // Work that begins after that commit finds the app deleted, so this reaches all the rest.
  await stopWorkOfApp(appId, version, actor);
}
