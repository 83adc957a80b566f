import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { z } from "zod";
import { requireAgent } from "@/lib/core/agents/agents";
import type { ImportedRecord } from "@/lib/core/agents/transcript";
import { SluiceError } from "@/lib/core/errors";
import { changedFacts } from "@/lib/core/events/changed-facts";
import { StreamState } from "@/lib/core/events/stream-state";
import { newId } from "@/lib/core/ids";
import { redactedMark } from "@/lib/core/secrets/find-secrets";
import { redactEvent } from "@/lib/core/secrets/redact-event";
import { Redactor } from "@/lib/core/secrets/redactor";
import { storable } from "@/lib/core/text";
import { agentOf } from "@/lib/engine/context/context";
import { retentionCutoff } from "@/lib/engine/worker/retention";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { release } from "@/lib/services/machines/machines";
import { clientKeyOf } from "@/lib/services/outside-agents/client-sessions";
import { loadApp, requireVersion } from "@/lib/store/apps/app-versions";
import { isDeletedImport } from "@/lib/store/chats/deleted-imports";
import { insertSession, titleFor } from "@/lib/store/chats/sessions";
import { type Db, db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { append, type Head, prepare, type ReadyEvent, readEvents } from "@/lib/store/log/streams";
import { eventsOf } from "./events-of";
import type { importBatch } from "./schemas";

export type ImportSettings = Awaited<ReturnType<typeof importSettings>>;
export type ImportReceipt = Awaited<ReturnType<typeof importRecords>>;
type ImportingApp = Awaited<ReturnType<typeof appOf>>;

/** What a machine must know before it sends anything: what else to redact, and what is too old to be kept. */
export async function importSettings(actor: Actor, appId: string) {
  const { patterns } = await appOf(appId);
  const keptSince = retentionCutoff()?.toISOString() ?? null;
  return { patterns, keptSince, url: settings().publicUrl, isMember: actor.role === "member", release };
}

/**
 * Adds to a transcript's session the records on lines that it doesn't have yet. The events are appended directly and no
 * worker is woken, so no hook fires. `lines` in the receipt is the last line that the session now has.
 */
export async function importRecords(actor: Actor, appId: string, batch: z.output<typeof importBatch>) {
  const app = await appOf(appId);
  const clientKey = clientKeyOf(actor, appId, batch.agent, batch.sessionId);
  const transcriptId = storable(batch.transcriptId);

  return db().$transaction(async (tx) => {
    await lockName(tx, `import ${clientKey}`);
    const sessions = await tx.session.findMany({
      where: { clientKey, deletedAt: null },
      orderBy: { createdAt: "asc" },
    });
    const known = sessions.find((session) => session.transcriptId === transcriptId);
    const isRecordedLive = sessions.some((session) => session.transcriptId === null);
    const had = known?.importedLines ?? 0;
    if (batch.after > had) throw new SluiceError("conflict", "Its session was deleted during the import.");

    const isDeleted = !known && !batch.restoreDeleted && (await isDeletedImport(tx, { clientKey, transcriptId }));
    const records = isRecordedLive || isDeleted ? [] : batch.records.filter(({ line }) => line > had);
    const added = { records: records.length, calls: records.filter(({ type }) => type === "call").length };
    const lines = Math.max(had, ...records.map(({ line }) => line));
    const receipt = { lines, isRecordedLive, isDeleted, added, release };
    const [first] = records;
    if (!first) return receipt;

    const createdAt = pastTime(Date.parse(first.at));
    const prompt = records.find(({ type }) => type === "prompt");
    const name = titleFor(prompt?.type === "prompt" ? prompt.text : "", app.redactor) || requireAgent(batch.agent).name;
    const parentId = batch.isSubagent ? sessions.find((session) => !session.parentId)?.id : undefined;
    // The session is created as ended, so that if the agent resumes it, the live events open a new session.
    const times = { createdAt, activeAt: createdAt, endedAt: createdAt };
    const row = { appId, userId: actor.id, client: batch.agent, clientKey, transcriptId, parentId, name, ...times };
    const session = known ?? (await insertSession(tx, { id: newId("ses"), ...row }));

    const activeAt = pastTime(Math.max(session.activeAt.getTime(), ...records.map(({ at }) => Date.parse(at))));
    await tx.session.update({ where: { id: session.id }, data: { importedLines: lines, activeAt, endedAt: activeAt } });
    await appendRecords(tx, session.id, records, app);
    return receipt;
  });
}

/** An import is redacted even where the app's own sessions are not, and with none of the app's exceptions. */
async function appOf(appId: string) {
  const { app, appVersion } = await loadApp(appId, await requireVersion(appId));
  const patterns = app.security.redact_secrets?.patterns ?? [];
  return { appVersion, agentId: agentOf(app, null).id, patterns, redactor: new Redactor({ patterns }) };
}

/**
 * Each record has both a request and its outcome, so the only earlier event that a batch needs is the stream's first.
 */
async function appendRecords(tx: Db, id: string, records: ImportedRecord[], app: ImportingApp): Promise<void> {
  const { appVersion, agentId, redactor } = app;
  const state = new StreamState();
  for (const created of await readEvents(tx, id, { limit: 1 })) state.apply(created);

  const events: ReadyEvent[] = [];
  for (const record of records) {
    const facts = changedFacts(state.factsOf(), record.facts);
    for (const { event, time } of eventsOf(record, { appVersion, agentId, facts })) {
      const ready = prepare(
        redactEvent(event, redactor, () => () => redactedMark),
        state,
      );
      state.apply(ready);
      events.push({ ...ready, at: pastTime(time).toISOString() });
    }
    await yieldToEventLoop();
  }
  const [head] = await tx.$queryRaw<[Head]>`
    SELECT id, seq, hash, epoch FROM streams WHERE id = ${id} FOR NO KEY UPDATE`;
  await append(tx, head, events, "idle");
}

/**
 * Caps a time at the present. A future time would keep its entry at the top of the audit log, and delay its retention.
 */
function pastTime(time: number): Date {
  return new Date(Math.min(time, Date.now()));
}
