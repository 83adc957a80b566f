import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { ClientKind, StreamStatus } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { Secrets } from "@/lib/engine/context/secrets";
import { prepareWorkdir } from "@/lib/modules/workdir";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { containing, pageQuery, readPage } from "@/lib/services/paging";
import { redactorOfStream } from "@/lib/store/apps/app-redactor";
import { currentVersion, loadApp } from "@/lib/store/apps/app-versions";
import { cancelFamily, insertSession, sessionTreeOf } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { withdrawApprovals } from "@/lib/store/inbox/approvals";
import { post } from "@/lib/store/log/streams";

export const sessionName = z.string().trim().max(200).transform(storable);

export const newSession = z.object({
  name: sessionName.nullish(),
  workdir: z.string().trim().max(4096).transform(storable).nullish(),
  model: z
    .string()
    .trim()
    .regex(/^(|demo|default|[^/\s]+\/[^\s\0]{1,200})$/, "Name a model as provider/model, or as demo or default.")
    .nullish(),
});

export const sessionsQuery = pageQuery.extend({
  search: z.string().trim().max(200).transform(storable).default(""),
  appId: z.string().transform(storable).optional(),
});

export async function createSession(actor: Actor, { appId, ...input }: z.input<typeof newSession> & { appId: string }) {
  const { name, workdir: requested, model } = newSession.parse(input);
  const version = await currentVersion(appId);
  if (!version) throw new SluiceError("not_found", `There is no app named ${appId}.`);
  if (requested) requireAdmin(actor, "choose a chat's working directory");

  const id = newId("ses");
  const { runtime, agents } = (await loadApp(appId, version)).app;
  if (agents.length === 0) {
    throw new SluiceError(
      "invalid",
      "This app has no agent to chat with. Add one, or connect your own on its Connect tab.",
    );
  }
  const secrets = new Secrets({ appId, userId: actor.id, workdir: null });
  const configured = runtime.workdir && !requested ? await secrets.fillText(runtime.workdir) : undefined;
  const workdir = await prepareWorkdir({ mode: runtime.workdir_mode, configured, requested, sessionId: id });

  const data = { id, name: name ?? "", appId, userId: actor.id, workdir, model: model || null };
  await db().$transaction((tx) => insertSession(tx, data));
  return { id, name: data.name };
}

/** The actor's own session. Anyone else's is not found. */
export async function sessionOf(actor: Actor, id: string) {
  const session = await db().session.findFirst({ where: { id: storable(id), userId: actor.id, deletedAt: null } });
  if (!session) throw new SluiceError("not_found", "There is no such chat. It may have been deleted.");
  return session;
}

export async function getSession(actor: Actor, id: string) {
  const { name, appId, model, workdir, endedAt, parentId, client } = await sessionOf(actor, id);
  const [{ status, seq }, { app }] = await Promise.all([
    db().stream.findUniqueOrThrow({ where: { id } }),
    loadApp(appId),
  ]);
  return {
    ...{ id, name, appId, appName: app.app.name, status: status as StreamStatus, model, workdir, seq },
    parentId,
    client: client as ClientKind | null,
    ended: endedAt !== null,
    greeting: app.ui.greeting ?? null,
    quickPrompts: app.ui.quick_prompts ?? [],
  };
}

export async function listSessions(actor: Actor, { search, appId, ...page }: z.output<typeof sessionsQuery>) {
  const words = (search.match(/\S+/g) ?? []).map(containing);
  const hasEachWord = words.map((word) => ({ OR: [{ name: word }, { appId: word }, { app: { name: word } }] }));
  const { rows, hasMore } = await readPage(page, (window) =>
    db().session.findMany({
      where: { userId: actor.id, appId, deletedAt: null, AND: hasEachWord },
      include: { app: { select: { name: true } } },
      orderBy: [{ activeAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  const streams = await db().stream.findMany({
    where: { id: { in: rows.map(({ id }) => id) } },
    select: { id: true, status: true },
  });
  const sessions = rows.map(({ id, name, appId, app, model, activeAt, endedAt, client }) => ({
    client: client as ClientKind | null,
    ...{ id, name, appId, appName: app.name, model, activeAt: activeAt.toISOString(), ended: endedAt !== null },
    status: (streams.find((stream) => stream.id === id)?.status ?? "idle") as StreamStatus,
  }));
  return { sessions, hasMore };
}

export async function renameSession(actor: Actor, id: string, name: string): Promise<void> {
  await sessionOf(actor, id);
  const typed = sessionName.parse(name);
  const redactor = await redactorOfStream(db(), id);
  await db().session.update({ where: { id }, data: { name: redactor?.redact(typed) ?? typed } });
}

/** Stops the running turn and those queued behind it, and its sub-agents. */
export async function cancelSession(actor: Actor, id: string): Promise<void> {
  await sessionOf(actor, id);
  await db().$transaction((tx) => cancelFamily(tx, id, actor.id));
}

/** Stops the session's work and fires `session_end`. The chat stays readable. */
export function endSession(actor: Actor, id: string): Promise<void> {
  return close(actor, id, false);
}

/** Ends the session, and then erases its log and its files. */
export function deleteSession(actor: Actor, id: string): Promise<void> {
  return close(actor, id, true);
}

async function close(actor: Actor, id: string, erase: boolean): Promise<void> {
  const { endedAt } = await sessionOf(actor, id);
  if (endedAt && !erase) return;
  const now = new Date();
  const userId = actor.id;
  await db().$transaction(async (tx) => {
    const family = await sessionTreeOf(tx, id);
    await tx.session.updateMany({ where: { id: { in: family }, endedAt: null }, data: { endedAt: now } });
    if (erase) await tx.session.updateMany({ where: { id: { in: family } }, data: { deletedAt: now } });
    if (erase) for (const sessionId of family) await withdrawApprovals(tx, { sessionId });
    for (const member of family) {
      await post(
        tx,
        member,
        { type: "cancel.requested", data: { userId } },
        { type: "end.requested", data: { userId, erase } },
      );
    }
  });
}
