import { profileOf } from "@/lib/core/agents/agents";
import type { ToolResult } from "@/lib/core/catalog/tool";
import type { NewEvent } from "@/lib/core/events/types";
import { type JsonObject, readJsonText } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";

type CallEvent = NewEvent<"call.started" | "call.finished"> & { chat: string; client: string | null; seq: number };

const most = { chats: 10, eventsOfChat: 200, eventBytes: 64 * 1024, calls: 30 };

/**
 * The latest calls that the app's agents made in the actor's own chats, to serve as samples. A very large one is left
 * out rather than cut, since hooks would then decide on something that never happened.
 */
export async function listRecordedCalls(actor: Actor, appId: string) {
  const rows = await db().$queryRaw<{ chat: string; client: string | null; seq: number; type: string; json: string }[]>`
    SELECT chats.id AS chat, chats.client, recent.seq, recent.type, recent.data::text AS json
    FROM (
      SELECT id, client FROM sessions
      WHERE user_id = ${actor.id} AND app_id = ${storable(appId)} AND deleted_at IS NULL
      ORDER BY active_at DESC LIMIT ${most.chats}
    ) chats, LATERAL (
      SELECT seq, at, type, data FROM events
      WHERE stream_id = chats.id AND type IN ('call.started', 'call.finished')
      ORDER BY seq DESC LIMIT ${most.eventsOfChat}
    ) recent
    WHERE octet_length(recent.data::text) <= ${most.eventBytes}
    ORDER BY recent.at DESC, recent.seq DESC LIMIT ${most.eventsOfChat}`;
  const events = rows.map(({ json, ...row }) => ({ ...row, data: readJsonText(json) }) as CallEvent);

  const stored = await storedFacts([...new Set(events.map(({ chat }) => chat))]);

  const results = new Map<string, ToolResult>();
  const calls: { tool: string; params: JsonObject; result: ToolResult; runByClient: boolean; facts?: MachineFacts }[] =
    [];
  for (const { chat, client, seq, type, data } of events.filter((event) => event.data.by.type === "agent")) {
    const key = `${chat} ${data.callId}`;
    const result = results.get(key);
    if (type === "call.finished") results.set(key, data.result);
    else if (result && results.delete(key)) {
      const { facts } =
        stored.find((each) => each.chat === chat && each.seq < seq && (each.callId ?? data.callId) === data.callId) ??
        {};
      calls.push({ tool: data.tool, params: data.params, result, runByClient: profileOf(client) !== undefined, facts });
    }
  }
  // Beyond the latest `most.calls`, one call of each tool is kept, since that is how the editor knows of an outside
  // agent's tools.
  const isKept = ({ tool }: { tool: string }, index: number) =>
    index < most.calls || calls.findIndex((call) => call.tool === tool) === index;
  return { calls: calls.filter(isKept) };
}

/** The latest changes of the chats' machine facts, the latest first. */
async function storedFacts(chats: string[]) {
  const rows = await db().$queryRaw<{ chat: string; seq: number; json: string }[]>`
    SELECT chat, changes.seq, changes.data::text AS json
    FROM unnest(${chats}::text[]) chat, LATERAL (
      SELECT seq, data FROM events
      WHERE stream_id = chat AND type IN ('client.asked', 'machine.observed') AND data::text LIKE '%"facts":%'
      ORDER BY seq DESC LIMIT ${most.eventsOfChat}
    ) changes
    ORDER BY changes.seq DESC`;
  return rows.flatMap(({ json, ...place }) => {
    const { facts, callId } = readJsonText(json) as { facts?: MachineFacts; callId?: string };
    return facts ? [{ ...place, facts, callId }] : [];
  });
}
