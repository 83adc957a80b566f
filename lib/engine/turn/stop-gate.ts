import { recordedSteps, refusalByGate } from "@/lib/core/decision/hook-steps";
import { momentId } from "@/lib/core/events/moments";
import type { Context } from "@/lib/engine/context/context";

/** Whether a gate on `stop` has refused the last reply, and `max_stop_retries` is not used up. */
export function isStopRefused({ app, log }: Context): boolean {
  const { turn, ledger } = log.state;
  const refusals = [...ledger.plans.values()].filter(
    ({ event, momentId: id }) => event === "stop" && refusalByGate(recordedSteps(ledger, id)),
  );
  const isLatest = refusals.at(-1)?.momentId === momentId(`${turn?.id}:${turn?.rounds}`, "stop");
  return isLatest && refusals.length <= app.runtime.max_stop_retries;
}
