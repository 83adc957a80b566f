import { momentId } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { Context } from "@/lib/engine/context/context";

/** Whether a gate on `stop` has refused the last reply, and `max_stop_retries` lets it. */
export function isSentBack({ app, log }: Context): boolean {
  const { turn, ledger } = log.state;
  const refusals = [...ledger.plans.values()].filter(
    ({ event, momentId: id, fired }) =>
      event === "stop" &&
      fired.some((hook) => stepsWithIds(id, hook).some(({ step }) => step.type === "gate" && !step.allow)),
  );
  const isLatest = refusals.at(-1)?.momentId === momentId(`${turn?.id}:${turn?.rounds}`, "stop");
  return isLatest && refusals.length <= app.runtime.max_stop_retries;
}
