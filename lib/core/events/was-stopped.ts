import type { StoredEvent } from "./types";

/** Whether these events show that a hook refused the call, or that Sluice or an outside agent asked about it. */
export function wasStopped(callId: string, events: StoredEvent[]): boolean {
  return events.some(({ type, data }) => {
    if (type === "client.answered") return data.requestId === callId && data.ask !== undefined;
    if (type === "call.refused") return data.callId === callId && data.refuser === "hook";
    return type === "approval.requested" && data.callId === callId;
  });
}
