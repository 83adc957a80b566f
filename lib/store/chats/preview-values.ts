import type { Json, JsonObject } from "@/lib/core/json";
import { storable } from "@/lib/core/text";
import type { Db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";

/**
 * The preview module stores its state under this channel name. It can't clash, since a resource's channel is never
 * empty.
 */
export const stateChannel = "";

const keptEvents = 100;

export async function setValues(db: Db, sessionId: string, channel: string, values: JsonObject): Promise<number> {
  const texts = new Map(Object.entries(values).map(([key, value]) => [storable(key), JSON.stringify(value)]));
  return db.$executeRaw`
    INSERT INTO preview_values (session_id, channel, key, value)
    SELECT ${sessionId}, ${storable(channel)}, key, value::json
    FROM unnest(${[...texts.keys()]}::text[], ${[...texts.values()]}::text[]) AS given (key, value)
    ON CONFLICT (session_id, channel, key) DO UPDATE SET value = excluded.value`;
}

/** The filter for one key, for one channel or, if neither is given, for the whole session. */
function matching(sessionId: string, channel?: string, key?: string) {
  return { sessionId, channel: channel && storable(channel), key: key && storable(key) };
}

export async function valuesIn(db: Db, sessionId: string, channel: string, key?: string): Promise<JsonObject> {
  return byKey(await db.previewValue.findMany({ where: matching(sessionId, channel, key), orderBy: { key: "asc" } }));
}

export async function allValues(db: Db, sessionId: string) {
  const rows = await db.previewValue.findMany({ where: { sessionId }, orderBy: [{ channel: "asc" }, { key: "asc" }] });
  const inChannel = (channel: string) => byKey(rows.filter((row) => row.channel === channel));
  const channels = [...new Set(rows.map((row) => row.channel))].filter((channel) => channel !== stateChannel);
  return {
    state: inChannel(stateChannel),
    resources: Object.fromEntries(channels.map((channel) => [channel, inChannel(channel)])),
  };
}

export async function removeValues(db: Db, sessionId: string, channel?: string, key?: string): Promise<number> {
  return (await db.previewValue.deleteMany({ where: matching(sessionId, channel, key) })).count;
}

/** Blocks other read-and-change calls until the transaction ends. */
export async function lockValues(db: Db, sessionId: string): Promise<void> {
  await lockName(db, `preview:${sessionId}`);
}

export async function addEvent(db: Db, sessionId: string, type: string, data: Json): Promise<void> {
  await db.$executeRaw`
    WITH dropped AS (
      DELETE FROM preview_events
      WHERE id IN (SELECT id FROM preview_events WHERE session_id = ${sessionId} ORDER BY id DESC OFFSET ${keptEvents - 1})
    )
    INSERT INTO preview_events (session_id, type, data)
    VALUES (${sessionId}, ${storable(type)}, ${JSON.stringify(data)}::text::json)`;
}

export async function eventsOf(db: Db, sessionId: string) {
  const events = await db.previewEvent.findMany({ where: { sessionId }, orderBy: { id: "asc" } });
  return events.map(({ type, data, createdAt }) => ({ type, data: data as Json, at: createdAt.toISOString() }));
}

export async function removeEvents(db: Db, sessionId: string): Promise<number> {
  return (await db.previewEvent.deleteMany({ where: { sessionId } })).count;
}

function byKey(rows: { key: string; value: unknown }[]): JsonObject {
  return Object.fromEntries(rows.map(({ key, value }) => [key, value as Json]));
}
