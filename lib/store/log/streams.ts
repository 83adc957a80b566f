import { auditEntryOf } from "@/lib/core/audit/entry-of-event";
import { markedInteger, markInJson } from "@/lib/core/big-integers";
import { firesHookFailed } from "@/lib/core/events/failed-delivery";
import { StreamState } from "@/lib/core/events/stream-state";
import type { EventData, NewEvent, StoredEvent, StreamStatus } from "@/lib/core/events/types";
import { isObject, jsonText, readJsonText } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import { redactorOfApp, redactorOfStream } from "@/lib/store/apps/app-redactor";
import { type Indexed, indexed } from "@/lib/store/audit/terms";
import { copyUnsent } from "@/lib/store/audit/unsent";
import { type Db, pool } from "@/lib/store/db";
import { publishSoon } from "@/lib/store/delayed-updates";
import { directQuery, directResult, sql } from "@/lib/store/direct-query";
import { Prisma } from "@/lib/store/generated/client";
import { type LiveUpdate, liveChannel } from "@/lib/store/live";
import { countEvents } from "@/lib/store/usage/count-events";
import { linkOf, sealOf } from "./chain";
import { StreamRedaction } from "./redaction";
import { type ArgumentSecret, sealedArgumentChanges, sealedArgumentsSql } from "./sealed-arguments";

/** The current end of a stream, as its row in `streams` has it. An append succeeds only if this is up to date. */
export interface Head {
  id: string;
  /** The number of the last event. */
  seq: number;
  /** The hash that the next event is chained to (see `sealOf`). */
  hash: Uint8Array;
  /** Goes up with each claim and takeover, so that a worker that has lost the stream can no longer append. */
  epoch: number;
}

/** An event together with the text that will be hashed and stored for it. */
export type ReadyEvent = NewEvent & { at: string; json: string; secrets?: ArgumentSecret[] } & Partial<Indexed>;

/** Serializes an event and builds its audit entry. `state` is the stream so far, which says whose event it is. */
export function prepare(event: NewEvent, state = new StreamState()): ReadyEvent {
  const ready = serialize(event);
  const auditEntry = auditEntryOf(ready, state);
  return auditEntry ? { ...ready, ...indexed(auditEntry) } : ready;
}

/** An event's data as it will be stored, with stand-ins for the characters that Postgres can't hold. */
export function storedDataOf<Event extends NewEvent>(event: Event): Event["data"] {
  return serialize(event).data;
}

function serialize(event: NewEvent): ReadyEvent {
  const at = new Date().toISOString();
  const json = jsonText(event.data);
  // JSON.stringify escapes exactly the characters that Postgres can't hold, so most events need no second pass.
  if (!/\\u(0000|d[89a-f])/.test(json)) return { ...event, at, json };
  const data = JSON.parse(markInJson(json), (_, value) => {
    if (typeof value === "string") return markedInteger(value) ?? storable(value);
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [storable(key), item]))
      : value;
  });
  return { ...event, data, at, json: jsonText(data) };
}

/** The stream for what belongs to no session or run: changes that people make, and the list of all other streams. */
export const serverStream = "server";

/** Appends to the server's stream. `tx` must be a transaction, and holds that stream until it ends. */
export async function noteOnServer(tx: Db, event: NewEvent): Promise<void> {
  const [head] = await directQuery<Head>(
    tx,
    sql`
    INSERT INTO streams (id, hash) VALUES (${serverStream}, ${sealOf(serverStream)})
    ON CONFLICT (id) DO UPDATE SET poked = false RETURNING id, seq, hash, epoch`,
  );
  if (!head) throw new Error("The server's stream could not be locked.");
  await append(tx, head, [prepare(event)], "idle");
}

/** Records who changed what. Call it last in the transaction that makes the change. */
export function recordChange(tx: Db, data: EventData["change.made"]): Promise<void> {
  return noteOnServer(tx, { type: "change.made", data });
}

/** Deletes a stream's events, and leaves a record so that the chain still verifies. */
export async function eraseStream(tx: Db, data: Omit<EventData["stream.erased"], "entries">): Promise<void> {
  // The lock keeps an event from being appended after the count and the copy.
  await tx.$executeRaw`SELECT FROM streams WHERE id = ${data.streamId} FOR UPDATE`;
  const { seq: entries } = await tx.stream.findUniqueOrThrow({ where: { id: data.streamId } });
  await copyUnsent(tx, data.streamId);
  await noteOnServer(tx, { type: "stream.erased", data: { ...data, entries } });
  await tx.stream.delete({ where: { id: data.streamId } });
}

/**
 * `tx` must be a transaction. `insertOwner` adds the row that the stream belongs to. It comes before the note on the
 * server's stream, because every other new stream has to wait from that note until the commit.
 */
export async function createStream<Owner>(
  tx: Db,
  { id, first, status = "idle" }: { id: string; first: NewEvent; status?: StreamStatus },
  insertOwner: () => Promise<Owner>,
): Promise<Owner> {
  const head = { id, seq: 0, hash: sealOf(id), epoch: 0 };
  await directQuery(tx, sql`INSERT INTO streams (id, hash) VALUES (${id}, ${head.hash})`);
  const redactor = first.type === "run.created" ? await redactorOfApp(tx, first.data.appId) : undefined;
  await append(tx, head, [prepare(new StreamRedaction(id, redactor).event(first))], status);
  const owner = await insertOwner();
  await noteOnServer(tx, { type: "stream.opened", data: { streamId: id } });
  return owner;
}

const appendSql = `
  WITH moved AS (
    UPDATE streams SET seq = $4, hash = $5, status = $6 WHERE id = $1 AND seq = $2 AND epoch = $3
    RETURNING id, CASE WHEN $8::text IS NOT NULL THEN pg_notify($7, $8) END
  ), ${sealedArgumentsSql}
  INSERT INTO events (stream_id, seq, type, at, data, hash, entry, terms)
  SELECT moved.id, $2 + place, type, at::timestamptz, data::json, decode(link, 'hex'),
    entry::json, array_to_tsvector(string_to_array(terms, ' '))
  FROM moved, unnest($9::text[], $10::text[], $11::text[], $12::text[], $13::text[], $14::text[])
    WITH ORDINALITY AS added (type, at, data, link, entry, terms, place)`;

/**
 * Appends in one statement, and so in one commit. Returns the new head, or nothing when `head` is out of date: someone
 * else has appended, or another worker has taken the stream. Every tool round runs it, so outside a transaction
 * it may take any of the pool's connections.
 */
export async function append(
  tx: Db | undefined,
  head: Head,
  events: ReadyEvent[],
  status: StreamStatus,
  { posted = false } = {},
): Promise<Head | undefined> {
  let { seq, hash } = head;
  const links = events.map((event) => {
    const link = linkOf(hash, { ...event, seq: ++seq });
    hash = sealOf(head.id, link);
    return link.toString("hex");
  });
  const turnEnded = events.some(({ type }) => type === "turn.ended");
  const update: LiveUpdate = { type: "appended", seq, status, turnEnded, posted };
  const isDelayed = !tx && asksAndAnswers(events);
  const payload = isDelayed ? null : JSON.stringify({ topic: head.id, ...update });
  const values = [
    ...[head.id, head.seq, head.epoch, seq, hash, status, liveChannel, payload],
    ...[events.map(({ type }) => type), events.map(({ at }) => at), events.map(({ json }) => json), links],
    ...[events.map(({ entry }) => entry ?? null), events.map(({ terms }) => terms ?? null)],
    ...sealedArgumentChanges(head.id, events),
  ];
  const statement = { text: appendSql, values };
  const { rowCount } = await (tx ? directResult(tx, statement) : pool().query({ name: "append", ...statement }));
  if (rowCount && isDelayed) publishSoon(head.id, update);
  return rowCount ? { ...head, seq, hash } : undefined;
}

/** Whether the events are an outside agent's request and its answer. No one can be following the log for that answer. */
function asksAndAnswers(events: ReadyEvent[]): boolean {
  const [first, last] = [events[0], events.at(-1)];
  return (
    first?.type === "client.asked" && last?.type === "client.answered" && first.data.requestId === last.data.requestId
  );
}

/**
 * Appends from outside the worker that may have the stream, and wakes one. `tx` must be a transaction.
 * Returns the number of the last event.
 */
export async function post(tx: Db, streamId: string, ...events: NewEvent[]): Promise<number> {
  const [head] = await directQuery<Head & { status: StreamStatus }>(
    tx,
    sql`
    SELECT id, seq, hash, epoch, status FROM streams WHERE id = ${streamId} FOR NO KEY UPDATE`,
  );
  if (!head) throw new Error(`There is no stream ${streamId}.`);
  const staysWaiting =
    head.status === "waiting" && events.every(({ type }) => type === "message.queued" || type === "delivery.ended");
  const staysIdle = head.status === "idle" && events.every(({ type }) => type === "cancel.requested");
  const needsNoWork = events.every((event) => event.type === "delivery.ended" && !firesHookFailed(event));
  const state = events.some(({ type }) => listedWhenPosted.includes(type)) ? await outlineOf(tx, streamId) : undefined;
  const hasText = events.some(({ type }) => !postedWithoutText.includes(type));
  const redaction = new StreamRedaction(streamId, hasText ? await redactorOfStream(tx, streamId) : undefined);
  const ready = events.map((event) => prepare(redaction.event(event), state));
  await append(tx, head, ready, staysWaiting || staysIdle || needsNoWork ? head.status : "running", { posted: true });
  countEvents(events, state?.provenance.appId);
  if (!needsNoWork) await wake(tx, streamId);
  return head.seq + events.length;
}

const postedWithoutText = ["cancel.requested", "end.requested", "retry.requested", "client.forwarded"];
const listedWhenPosted = ["approval.decided", "retry.requested", "delivery.ended"];

/** As much of a stream's state as the entry of a posted event needs. */
async function outlineOf(db: Db, streamId: string): Promise<StreamState> {
  const state = new StreamState();
  const events = await db.event.findMany({
    where: { streamId, OR: [{ seq: 1 }, { type: { in: ["turn.started", "approval.requested"] } }] },
    select: { type: true, data: true },
    orderBy: { seq: "asc" },
  });
  for (const event of events) state.apply(event as NewEvent);
  const [latest] = await db.$queryRaw<{ appVersion: number | null }[]>`
    SELECT (data ->> 'appVersion')::int AS "appVersion" FROM events
    WHERE stream_id = ${streamId} AND type IN ('turn.started', 'client.asked', 'run.started', 'retry.started')
    ORDER BY seq DESC LIMIT 1`;
  state.provenance.appVersion = latest?.appVersion ?? undefined;
  return state;
}

/**
 * Makes a worker process the stream, now or at `at`. An extra wake-up is harmless. One with a `key` replaces any
 * earlier one with that key.
 */
export async function wake(db: Db, streamId: string, { at, key }: { at?: Date; key?: string } = {}) {
  await directQuery(
    db,
    sql`
    SELECT graphile_worker.add_job(
      'advance', ${JSON.stringify({ streamId })}::json,
      run_at := ${at?.toISOString() ?? null}::timestamptz, job_key := ${key ?? null}::text)`,
  );
}

export async function readEvents(
  db: Db,
  streamId: string,
  { after = 0, before, limit, newestFirst }: { after?: number; before?: number; limit: number; newestFirst?: boolean },
): Promise<StoredEvent[]> {
  // The data comes as text, since the driver would round the big integers in it.
  const rows = await directQuery<{ seq: number; type: string; at: Date; json: string }>(
    db,
    sql`
    SELECT seq, type, at, data::text AS json FROM "events"
    WHERE stream_id = ${streamId} AND seq > ${after}::bigint AND seq < ${before ?? Number.MAX_SAFE_INTEGER}::bigint
    ORDER BY seq ${Prisma.raw(newestFirst ? "DESC" : "ASC")} LIMIT ${limit}`,
  );
  return rows.map(
    ({ seq, type, at, json }) => ({ seq, type, at: at.toISOString(), data: readJsonText(json) }) as StoredEvent,
  );
}

/** A stream's events in order. They are read a page at a time, so that memory doesn't grow with the stream. */
export async function* eachEvent(db: Db, streamId: string, range: { after?: number; before?: number } = {}) {
  const limit = 200;
  for (let { after } = range; ; ) {
    const page = await readEvents(db, streamId, { ...range, after, limit });
    yield* page;
    if (page.length < limit) return;
    after = page.at(-1)?.seq;
  }
}
