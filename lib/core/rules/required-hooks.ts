import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";

/**
 * Reorders one event's hooks so that a required pack has the last word, whatever the priorities. Its rewrites come
 * after everyone else's, so none can be undone, and its other hooks after every rewrite, so they judge what will run.
 */
export function requiredAfterRewrites(hooks: Hook[]): Hook[] {
  if (!hooks.some(({ required }) => required)) return hooks;
  const afterOthers = moveAfterRewrites(hooks, ({ required }) => Boolean(required));
  return moveAfterRewrites(afterOthers, (hook) => Boolean(hook.required) && !rewrites(hook));
}

/** Moves each hook for which `isMoved` holds to just after the last other hook that rewrites, if it came before it. */
function moveAfterRewrites(hooks: Hook[], isMoved: (hook: Hook) => boolean): Hook[] {
  const end = hooks.findLastIndex((hook) => !isMoved(hook) && rewrites(hook)) + 1;
  const early = hooks.slice(0, end);
  return [...early.filter((hook) => !isMoved(hook)), ...early.filter(isMoved), ...hooks.slice(end)];
}

function rewrites({ action }: Hook): boolean {
  return stepsOf(action).some(({ type }) => type === "transform_params" || type === "transform_result");
}
