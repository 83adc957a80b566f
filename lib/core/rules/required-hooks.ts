import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";

/**
 * Reorders one event's hooks so that no other hook can override a required pack, whatever the priorities. The pack's
 * rewrites come after all others, so none can be undone. Its other hooks come after every rewrite, so they check the
 * call that will really run.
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
