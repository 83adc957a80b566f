import type { Turn } from "@/lib/core/events/turn";
import { abandonCall } from "@/lib/engine/calls/abandon-call";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { endTurn } from "./end-turn";

/**
 * Fails a turn that can't go on, and answers each of its calls. The turn stays open for its `error` and `turn_end`
 * hooks. If even those can't be planned, the turn is abandoned a second time, which ends it.
 */
export async function abandonTurn(turn: Turn, log: StreamLog, message: string): Promise<void> {
  const { id: turnId, reply, toolCalls, closing } = turn;
  const ending = { turnId, status: "failed", error: { code: "internal", message } } as const;
  if (closing) return endTurn(log, { ...ending, reply: "", toolCallsCount: toolCalls });

  for (const { id, tool } of reply?.calls ?? []) {
    await abandonCall(log, id, message);
    const { finished, refused } = log.state.ledger.call(id);
    if (finished || refused) continue;
    log.add({
      type: "call.refused",
      data: { callId: id, tool, by: { type: "agent" }, params: {}, refuser: "cancelled", reason: message },
    });
  }
  log.add({ type: "turn.closing", data: ending });
}
