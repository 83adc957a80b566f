import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { PartialReply, StreamStatus } from "@/lib/core/events/types";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { shared } from "@/lib/host/shared";
import type { Db } from "./db";

export const liveChannel = "sluice";

/**
 * A message between processes, sent with Postgres's NOTIFY. It only says what changed: the data itself is in a table.
 */
export type LiveUpdate =
  /** `posted` is set when the events were appended by something other than the stream's worker. */
  | { type: "appended"; seq: number; status: StreamStatus; turnEnded: boolean; posted: boolean }
  | { type: "draft"; draft: PartialReply }
  /** Someone has just started to follow the stream, and has missed the draft so far. */
  | { type: "joined" }
  | { type: "inbox"; notificationId?: string; approvalId?: string }
  /** The connection was down or the stream's worker has died, so updates may have been missed. */
  | { type: "reconnected" };

interface Hub {
  topics: EventEmitter;
  client?: Promise<pg.Client>;
}

const hub = shared<Hub>("live", () => ({ topics: new EventEmitter().setMaxListeners(0) }));

/** A topic is a stream's id, or `user:ID`. Inside a transaction, the update is sent when that commits. */
export async function publishUpdate(db: Db, topic: string, update: LiveUpdate): Promise<void> {
  await db.$executeRaw`SELECT pg_notify(${liveChannel}, ${JSON.stringify({ topic, ...update })})`;
}

/** Subscribes to a topic. Once no later update can be missed, it resolves to the function that unsubscribes. */
export async function listen(topic: string, onUpdate: (update: LiveUpdate) => void): Promise<() => void> {
  await connection();
  hub.topics.on(topic, onUpdate);
  return () => void hub.topics.off(topic, onUpdate);
}

export async function stopListening(): Promise<void> {
  const { client } = hub;
  hub.client = undefined;
  hub.topics.removeAllListeners();
  await client?.then((open) => open.end(), logLoss);
}

function connection(): Promise<pg.Client> {
  hub.client ??= connect().catch((error) => {
    hub.client = undefined;
    throw error;
  });
  return hub.client;
}

async function connect(): Promise<pg.Client> {
  const client = new pg.Client({
    connectionString: settings().databaseUrl,
    application_name: "sluice live",
    keepAlive: true,
  });
  client.on("error", logLoss).on("notification", ({ payload = "{}" }) => {
    const { topic, ...update } = JSON.parse(payload);
    hub.topics.emit(topic, update);
  });
  await client.connect();
  await client.query(`LISTEN ${liveChannel}`);
  return client.once("end", reconnect);
}

async function reconnect(): Promise<void> {
  hub.client = undefined;
  while (hub.topics.eventNames().length > 0) {
    if (await connection().catch(logLoss)) {
      for (const topic of hub.topics.eventNames()) hub.topics.emit(topic, { type: "reconnected" });
      return;
    }
    await sleep(500, undefined, { ref: false });
  }
}

function logLoss(err: unknown): void {
  logger.warn({ err }, "Lost the connection for live updates");
}

/** A topic's updates until `signal` aborts. The first is `reconnected`, since whatever came before was missed. */
export async function* liveUpdatesOf(topic: string, signal: AbortSignal): AsyncGenerator<LiveUpdate> {
  await connection();
  if (signal.aborted) return;
  const updates = on(hub.topics, topic, { signal });
  try {
    yield { type: "reconnected" };
    for await (const [update] of updates) yield update;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await updates.return?.();
  }
}
