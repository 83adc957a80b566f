import { createHash } from "node:crypto";
import { defaultAgent } from "@/lib/core/agents/agents";
import type { ClientKind } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import type { SessionFacts } from "@/lib/engine/context/context";
import { Secrets } from "@/lib/engine/context/secrets";
import { prepareWorkdir, removeWorkdir } from "@/lib/modules/workdir";
import type { Actor } from "@/lib/services/accounts/actor";
import { redactorOfApp } from "@/lib/store/apps/app-redactor";
import { loadApp, requireVersion } from "@/lib/store/apps/app-versions";
import { batchedLookup } from "@/lib/store/batched-lookup";
import { insertSession, titleFor } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { sql } from "@/lib/store/direct-query";
import { lockName } from "@/lib/store/locks";

/** An outside agent's session, with the version that its app is at. */
export interface ClientSession {
  session: SessionFacts;
  appVersion: number;
  /** False when `usedSecretsOf` is known to have none for it. */
  hasUsedSecrets?: boolean;
}

/** How out of date a session's `activeAt` may be, so that most requests need no commit to update it. */
const activityMs = 10_000;

/** The key of the session that an agent knows as `sessionId`. The default agent's stored keys don't have its id in them. */
export function clientKeyOf(actor: Actor, appId: string, client: ClientKind, sessionId: string): string {
  const parts = [actor.id, appId, sessionId, ...(client === defaultAgent.id ? [] : [client])];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

const findOpenSession = batchedLookup<
  SessionFacts & { client: string | null; appVersion: number; activeAt: Date; hasUsedSecrets: boolean }
>(
  (keys) => sql`
    SELECT key, s.id, s.app_id AS "appId", s.agent_id AS "agentId", s.user_id AS "userId", s.workdir, s.model, s.client,
      s.active_at AS "activeAt", a.version AS "appVersion",
      EXISTS (SELECT FROM used_secrets u WHERE u.session_id = s.id OR u.workdir = s.workdir) AS "hasUsedSecrets"
    FROM unnest(${keys}::text[]) AS key
    JOIN sessions s ON key IN (s.id, s.client_key) JOIN apps a ON a.id = s.app_id
    WHERE s.ended_at IS NULL AND a.deleted_at IS NULL`,
);

/** Finds an outside agent's session that has not ended, by Sluice's id or by the key that it was opened under. */
export async function findClientSession(
  actor: Actor,
  { appId, client, id, key }: { appId: string; client: ClientKind; id?: string; key?: string },
): Promise<ClientSession | undefined> {
  const row = await findOpenSession(id ?? key ?? "");
  if (!row) return undefined;
  const { client: ownClient, appVersion, activeAt, hasUsedSecrets, ...session } = row;
  if (session.userId !== actor.id || session.appId !== appId || ownClient !== client) return undefined;
  if (Date.now() - activeAt.getTime() > activityMs) {
    await db().session.updateMany({ where: { id: session.id }, data: { activeAt: new Date() } });
  }
  return { session, appVersion, hasUsedSecrets };
}

/** Creates an outside agent's session. Requests that open one `key` at the same moment all get the same session. */
export async function openClientSession(
  actor: Actor,
  { appId, client, name, key }: { appId: string; client: ClientKind; name: string; key?: string },
): Promise<ClientSession> {
  const appVersion = await requireVersion(appId);
  const { runtime } = (await loadApp(appId, appVersion)).app;
  const id = newId("ses");
  const secrets = new Secrets({ appId, userId: actor.id, workdir: null });
  // No one is there to choose a folder, and the client's own may be on another machine.
  const mode = runtime.workdir_mode === "required" ? "auto" : runtime.workdir_mode;
  const workdir = await prepareWorkdir(id, { ...runtime, workdir_mode: mode }, secrets.fillText);

  const session = await db().$transaction(async (tx) => {
    await lockName(tx, key ?? id);
    const concurrent = key && (await tx.session.findFirst({ where: { clientKey: key, endedAt: null } }));
    const data = {
      id,
      name: titleFor(name, await redactorOfApp(tx, appId)),
      appId,
      userId: actor.id,
      workdir,
      client,
      clientKey: key,
    };
    return concurrent || insertSession(tx, data);
  });
  if (session.id !== id) await removeWorkdir({ id, workdir });
  return { session, appVersion };
}

/** What the Connect tab shows: the actor's latest outside sessions, other than imported ones. */
export async function connectionsOf(actor: Actor, appId: string) {
  await requireVersion(appId);
  const sessions = await db().session.findMany({
    where: { userId: actor.id, appId, client: { not: null }, transcriptId: null, deletedAt: null },
    select: { id: true, name: true, client: true, activeAt: true },
    orderBy: [{ activeAt: "desc" }, { id: "asc" }],
    take: 5,
  });
  return { sessions };
}
