import type { NewEvent } from "@/lib/core/events/types";
import type { Json, JsonObject } from "@/lib/core/json";

/** A call of a made-up session. */
export interface Step {
  tool: string;
  params: JsonObject;
  data?: Json;
  fails?: boolean;
  /** What a person said when asked about it. */
  answer?: "approve" | "deny";
}

const by = { type: "agent" } as const;
const agent = { appVersion: 1, agentId: "main" };

/** The events that Sluice stores for these turns, after the first: those of a chat, or of Claude Code's session. */
export function* eventsOf(turns: Step[][], isOutside: boolean): Generator<NewEvent> {
  for (const [number, steps] of turns.entries()) {
    const turnId = `turn_${number}`;
    const reply = { turnId, model: "made/up", usage: null, ms: 1, window: 100_000 };
    if (isOutside) {
      const facts = number === 0 ? { cwd: "/home/dev/shop", home: "/home/dev", branch: "topic" } : undefined;
      yield { type: "client.asked", data: { type: "prompt", text: "Go on", requestId: turnId, facts, ...agent } };
      yield { type: "client.answered", data: { requestId: turnId } };
    } else {
      yield { type: "message.queued", data: { turnId, text: "Go on", userId: "" } };
      yield { type: "turn.started", data: { turnId, ...agent } };
    }
    for (const [index, step] of steps.entries()) {
      const { tool, params } = step;
      const callId = `call_${number}_${index}`;
      const calls = [{ id: callId, tool, arguments: JSON.stringify(params) }];
      yield isOutside
        ? { type: "client.asked", data: { type: "call", tool, params, ref: callId, requestId: callId, ...agent } }
        : { type: "model.replied", data: { ...reply, text: "", calls } };
      yield* callEvents(callId, step, isOutside);
    }
    if (isOutside) {
      const requestId = `stop_${number}`;
      yield { type: "client.asked", data: { type: "stop", text: "Done.", again: false, requestId, ...agent } };
      yield { type: "client.answered", data: { requestId, endsTurn: true } };
    } else {
      const ending = { turnId, status: "completed", error: null } as const;
      yield { type: "model.replied", data: { ...reply, text: "Done.", calls: [] } };
      yield { type: "turn.ended", data: { ...ending, reply: "Done.", toolCallsCount: steps.length } };
    }
  }
}

function* callEvents(callId: string, step: Step, isOutside: boolean): Generator<NewEvent> {
  const { tool, params, data = {}, fails, answer } = step;
  const call = { callId, tool, by, params };
  if (answer && !isOutside) {
    const approvalId = `approval_${callId}`;
    yield { type: "approval.requested", data: { ...call, approvalId, reason: "", expiresAt: "" } };
    yield { type: "approval.decided", data: { approvalId, callId, decision: answer } };
    if (answer === "deny") return yield { type: "call.refused", data: { ...call, refuser: "approval", reason: "No." } };
  }
  yield { type: "call.started", data: call };
  if (isOutside) yield { type: "client.answered", data: { requestId: callId, ask: answer && "May it?" } };
  if (answer === "deny") return;
  const result = { success: !fails, data, error: fails ? "It failed." : null, metadata: {} };
  yield { type: "call.finished", data: { callId, tool, by, ending: fails ? "failed" : "succeeded", result, ms: 1 } };
}
