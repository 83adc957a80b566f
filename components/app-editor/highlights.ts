import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { StoredEvent } from "@/lib/core/events/types";
import { describeStep } from "@/lib/core/events/words";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { type DryRun, failureOf, hooksIn, type SimulatedHook } from "@/lib/core/simulation/dry-run";
import { type App, actingAgents } from "@/lib/core/spec/app";
import type { Highlight } from "./app-store";

type Highlights = Record<string, Highlight>;

export function highlightsOf(run: DryRun): Highlights {
  return Object.fromEntries(hooksIn(run).map((hook) => [hook.hookId, highlightOf(hook)]));
}

export function highlightOf(hook: SimulatedHook): Highlight {
  // A node shows plain text, so the backticks that mark code are removed.
  if (hook.type === "skipped") return { state: "skipped", detail: hook.reason.replaceAll("`", "") };
  const failure = failureOf(hook);
  if (failure) return { state: "failed", detail: failure };
  return { state: "fired", detail: hook.steps.map(({ step }) => describeStep(step)).join(", then ") };
}

/** The highlights after a chat has had this event. A hook that fires stays highlighted until the next turn. */
export function highlightsAfter(highlights: Highlights, { type, data }: StoredEvent, app: App): Highlights {
  if (type === "turn.started") return {};
  if (type === "action.finished" && data.failure) {
    return { ...highlights, [data.hookId]: { state: "failed", detail: data.failure.message } };
  }
  if (type !== "hooks.planned") return highlights;

  const agent = actingAgents(app).find(({ id }) => id === data.agentId);
  const considered = agent ? hooksOf(app, agent).filter(({ on }) => on === data.event) : [];
  const skipped = considered.map(({ id }): [string, Highlight] => [id, { state: "skipped" }]);
  const fired = data.fired.map((hook): [string, Highlight] => {
    const steps = stepsWithIds(data.momentId, hook).map(({ step }) => describeStep(step));
    return [hook.hookId, { state: "fired", detail: steps.join(", then ") }];
  });
  return Object.fromEntries([...skipped, ...Object.entries(highlights), ...fired]);
}
