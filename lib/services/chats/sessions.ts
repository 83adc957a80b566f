import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import type { ClientKind, StreamStatus } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { Secrets } from "@/lib/engine/context/secrets";
import { prepareWorkdir } from "@/lib/modules/workdir";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { keepsEntriesOf } from "@/lib/services/audit/deleted-chats";
import { pageQuery, readPage } from "@/lib/services/paging";
import { redactorOfStream } from "@/lib/store/apps/app-redactor";
import { loadApp, requireVersion } from "@/lib/store/apps/app-versions";
import { recordDeletedImports } from "@/lib/store/chats/deleted-imports";
import { cancelFamily, insertSession, sessionTreeOf } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { Prisma, type Session } from "@/lib/store/generated/client";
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
  const version = await requireVersion(appId);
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
  const workdir = await prepareWorkdir(id, runtime, secrets.fillText, requested);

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
  const { name, appId, model, workdir, endedAt, parentId, client, transcriptId } = await sessionOf(actor, id);
  const [{ status, seq }, { app }] = await Promise.all([
    db().stream.findUniqueOrThrow({ where: { id } }),
    loadApp(appId),
  ]);
  return {
    ...{ id, name, appId, appName: app.app.name, status: status as StreamStatus, model, workdir, seq },
    parentId,
    client: client as ClientKind | null,
    ended: endedAt !== null,
    imported: transcriptId !== null,
    greeting: app.ui.greeting ?? null,
    quickPrompts: app.ui.quick_prompts ?? [],
  };
}

export async function listSessions(actor: Actor, { search, appId, ...page }: z.output<typeof sessionsQuery>) {
  const searched = normalizedInSql(Prisma.sql`concat_ws(' ', s.name, s.app_id, a.name)`);
  const { rows, hasMore } = await readPage(
    page,
    ({ skip, take }) => db().$queryRaw<ListedSession[]>`
      SELECT s.id, s.name, s.app_id AS "appId", a.name AS "appName", s.model, s.client, s.active_at AS "activeAt",
        s.ended_at IS NOT NULL AS ended, s.transcript_id IS NOT NULL AS imported,
        coalesce((SELECT status FROM streams WHERE id = s.id), 'idle') AS status
      FROM sessions s JOIN apps a ON a.id = s.app_id
      WHERE s.user_id = ${actor.id} AND s.deleted_at IS NULL AND s.app_id = coalesce(${appId ?? null}, s.app_id)
        AND NOT EXISTS (SELECT FROM unnest(${search.match(/\S+/g) ?? []}::text[]) word
          WHERE strpos(${searched}, ${normalizedInSql(Prisma.sql`word`)}) = 0)
      ORDER BY s.active_at DESC, s.id LIMIT ${take} OFFSET ${skip}`,
  );
  return { sessions: rows.map((row) => ({ ...row, activeAt: row.activeAt.toISOString() })), hasMore };
}

type ListedSession = Pick<Session, "id" | "name" | "appId" | "model" | "activeAt"> & {
  appName: string;
  client: ClientKind | null;
  ended: boolean;
  imported: boolean;
  status: StreamStatus;
};

/** What `normalizeForSearch` does, in SQL: lower case with no accents, so that `cafe` finds `Café`. */
function normalizedInSql(text: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`lower(normalize(regexp_replace(normalize(${text}, NFKD), '[\\u0300-\\u036f]', '', 'g'), NFC))`;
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

/** Ends the session, and then erases its files and, unless the audit log keeps them, its events. */
export function deleteSession(actor: Actor, id: string): Promise<void> {
  return close(actor, id, true);
}

async function close(actor: Actor, id: string, erase: boolean): Promise<void> {
  const { endedAt } = await sessionOf(actor, id);
  if (endedAt && !erase) return;
  const keepsEvents = (erase && (await keepsEntriesOf(actor))) || undefined;
  const now = new Date();
  const userId = actor.id;
  await db().$transaction(async (tx) => {
    const family = await sessionTreeOf(tx, id);
    await tx.session.updateMany({ where: { id: { in: family }, endedAt: null }, data: { endedAt: now } });
    if (erase) await tx.session.updateMany({ where: { id: { in: family } }, data: { deletedAt: now } });
    if (erase) await recordDeletedImports(tx, family);
    if (erase) for (const sessionId of family) await withdrawApprovals(tx, { sessionId });
    for (const member of family) {
      await post(
        tx,
        member,
        { type: "cancel.requested", data: { userId } },
        { type: "end.requested", data: { userId, erase, keepsEvents } },
      );
    }
  });
}
