import type { Failure, TurnEnding } from "@/lib/core/events/types";
import { type Context, timeoutOf } from "@/lib/engine/context/context";

export interface TurnStop {
  status: TurnEnding;
  error: Failure | null;
}

export const stoppedByUser = "The user stopped the turn.";

/** Why the turn may do no more of the agent's work, if there is a reason. */
export function stopReasonOf({ app, log, signal }: Pick<Context, "app" | "log" | "signal">): TurnStop | undefined {
  const { turn } = log.state;
  if (log.state.cancelled) return { status: "cancelled", error: null };
  if (turn?.failure) return { status: "failed", error: turn.failure };
  const timeout = timeoutOf({ app, log });
  if (!signal.aborted && (turn?.activeMs ?? 0) < timeout * 1000) return undefined;
  const message = `The turn took longer than its timeout of ${timeout} s. Raise runtime.timeout to allow more.`;
  return { status: "failed", error: { code: "timeout", message } };
}
