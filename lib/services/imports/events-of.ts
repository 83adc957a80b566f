import type { ImportedRecord } from "@/lib/core/agents/transcript";
import { failure } from "@/lib/core/catalog/tool";
import type { EventData, NewEvent } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";

type Header = Pick<EventData["client.asked"], "appVersion" | "agentId" | "facts">;

const noResult = failure("The transcript has no result for this call.", { unreported: true });

/** The events that a live session would have for a record, in an app with no hooks, each with its time. */
export function eventsOf(record: ImportedRecord, header: Header): { event: NewEvent; time: number }[] {
  const time = Date.parse(record.at);
  const requestId = newId(record.type === "call" ? "call" : "req");
  const asked = { ...header, requestId };
  if (record.type !== "call") {
    const { type, text } = record;
    const request = type === "stop" ? { type, text, again: false } : { type, text };
    const answer = { requestId, ...(type === "stop" && { endsTurn: true as const }) };
    return [
      { time, event: { type: "client.asked", data: { ...asked, ...request } } },
      { time, event: { type: "client.answered", data: answer } },
    ];
  }
  const { tool, params, ref, outcome = { ending: "cancelled", result: noResult, ms: 0 } } = record;
  const call = { callId: requestId, tool, by: { type: "agent" } } as const;
  return [
    { time, event: { type: "client.asked", data: { ...asked, type: "call", tool, params, ref } } },
    { time, event: { type: "call.started", data: { ...call, params } } },
    { time, event: { type: "client.answered", data: { requestId } } },
    { time: time + outcome.ms, event: { type: "call.finished", data: { ...call, ...outcome } } },
  ];
}
