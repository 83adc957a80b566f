import type { FiredHook, PlannedAction } from "@/lib/core/events/planned-action";
import { limits } from "@/lib/core/limits";
import type { Action } from "@/lib/core/spec/hooks/actions";
import type { Hook, Step } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import { type ConditionResult, test } from "./conditions";
import { isGuard, withMissingFactNote } from "./missing-facts";
import type { Moment, MomentCall, PlanState } from "./moment";
import { renderStep } from "./render-action";
import { requiredAfterRewrites } from "./required-hooks";
import { redactResult, rewriteParams, rewriteResult } from "./rewrites";

export interface Skip {
  type: "skipped";
  hookId: string;
  cause: "disabled" | "condition" | "cooldown" | "max_fires" | "blocked" | "watch";
  /** In watch mode, what it would have done. */
  action?: PlannedAction;
  /** In words: which test failed on which value, or how long the cooldown has left. */
  reason(): string;
}

interface Firing extends FiredHook {
  type: "fired";
  /** A sentence that says which condition was true, and for which value. */
  reason(): string;
}

export type Decision = Firing | Skip;

export interface Plan {
  /** One for each hook on the event, in firing order. */
  decisions: Decision[];
  /** The event's call after redaction: what may be stored. */
  redacted?: MomentCall;
  /** The event's call after every rewrite. */
  rewritten?: MomentCall;
}

/** The hooks on an event, by priority and then as they stand in the list. A required pack's come after any rewrite. */
export function firingOrder(hooks: Hook[], event: Moment["event"]): Hook[] {
  return requiredAfterRewrites(hooks.filter((hook) => hook.on === event).sort((a, b) => a.priority - b.priority));
}

/** Decides what every hook does about one event. It does no I/O and reads no clock. */
export function plan(hooks: Hook[], moment: Moment, state: PlanState): Plan {
  const steps = planByHook(hooks, moment, state);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Like `plan`, but yields after each hook, so that a server can do other work during a long plan. */
export function* planByHook(hooks: Hook[], moment: Moment, state: PlanState): Generator<void, Plan> {
  const ordered = firingOrder(hooks, moment.event);
  const redaction = yield* redact(ordered, moment, state);
  const allowance = { characters: limits.planBytes, refused: new Set<string>() };
  let current = redaction.moment;
  let blocker: string | undefined;

  const decide = (hook: Hook): Decision => {
    if (blocker !== undefined) return skip(hook, "blocked", () => `${blocker} blocked it first`);
    const trial = redaction.trials.get(hook) ?? tryHook(hook, current, state);
    if ("type" in trial) return trial;

    const before = current;
    const warnings: string[] = [];
    const planAction = (action: Action): PlannedAction => {
      if (action.type === "chain") {
        const actions = action.actions.flatMap((part) => (blocker === undefined ? [planAction(part)] : []));
        return { type: "chain", actions, stopOnFailure: action.stop_on_failure };
      }
      const { step, missing } = renderStep(action, hook.id, current, state, allowance);
      warnings.push(...missing.map((placeholder) => `${placeholder} found nothing, so it is empty.`));
      const { call } = current;
      if (step.type === "gate" && !step.allow) blocker = hook.id;
      if (step.type === "rewrite_params" && call)
        current = { ...current, call: { ...call, params: rewriteParams(call.params, step) } };
      if (step.type !== "rewrite_result" || !call?.result) return withMissingFactNote(step, trial.missingFact);
      current = { ...current, call: { ...call, result: rewriteResult(call.result, step) } };
      return { ...step, redactions: redaction.counts.get(action) ?? 0 };
    };
    const action = planAction(hook.action);
    if (hook.mode === "watch") {
      const asks = stepsOf(hook.action).some(({ type }) => type === "ask");
      const would = blocker !== undefined ? "blocked this" : asks ? "asked for approval" : "fired";
      [current, blocker] = [before, undefined];
      return { ...skip(hook, "watch", () => `it is only watching, and would have ${would}`), action };
    }
    return { type: "fired", hookId: hook.id, action, reason: trial.because, ...(warnings.length > 0 && { warnings }) };
  };

  const decisions: Decision[] = [];
  for (const hook of ordered) {
    decisions.push(decide(hook));
    yield;
  }
  return { decisions, redacted: redaction.moment.call, rewritten: current.call };
}

/** The hooks that a plan fires, each with its rendered action. */
export function firedIn({ decisions }: Plan): FiredHook[] {
  return decisions.filter((decision) => decision.type === "fired").map(({ type, reason, ...fired }) => fired);
}

/** The hooks in watch mode that would have fired, each with the action that it would have run. */
export function watchedIn({ decisions }: Plan): FiredHook[] {
  return decisions.flatMap(({ type, hookId, action }) => (type === "skipped" && action ? [{ hookId, action }] : []));
}

/** Whether the hook has a `cooldown` or `max_fires`, so that its fires must be counted. */
export function isLimited(hook: Hook): boolean {
  return hook.cooldown > 0 || hook.max_fires > 0;
}

/** Hooks that redact are decided first, on the result as it came, so that no other hook sees what they remove. */
function* redact(hooks: Hook[], moment: Moment, state: PlanState) {
  const trials = new Map<Hook, Skip | ConditionResult>();
  const counts = new Map<Step, number>();
  const { call } = moment;
  let result = call?.result;
  if (!call || !result) return { moment, trials, counts };

  for (const hook of hooks) {
    for (const step of stepsOf(hook.action)) {
      if (step.type !== "transform_result" || step.redact.length === 0) continue;
      yield;
      const trial = trials.get(hook) ?? tryHook(hook, moment, state);
      trials.set(hook, trial);
      if ("type" in trial) continue;
      const redacted = redactResult(result, step.redact);
      counts.set(step, redacted.count);
      if (hook.mode !== "watch") result = redacted.result;
    }
  }
  return { moment: { ...moment, call: { ...call, result } }, trials, counts };
}

/** Why the hook is skipped or, if it fires, the result of its condition. */
function tryHook(hook: Hook, moment: Moment, state: PlanState): Skip | ConditionResult {
  if (!hook.enabled) return skip(hook, "disabled", () => "it is switched off");
  const verdict = test(hook.condition, moment, stateFor(hook, state));
  const fires = verdict.holds || (verdict.missingFact !== undefined && isGuard(hook));
  const decided = state.decided?.get(hook.id);
  if (decided !== undefined)
    return decided ? verdict : skip(hook, "condition", () => "it did not fire on the agent's machine");
  return fires ? (limitReached(hook, state) ?? verdict) : skip(hook, "condition", verdict.because);
}

function limitReached(hook: Hook, state: PlanState): Skip | undefined {
  const fireCount = Object.hasOwn(state.tallies, hook.id) ? state.tallies[hook.id] : undefined;
  if (!fireCount) return undefined;
  if (hook.max_fires > 0 && fireCount.fires >= hook.max_fires) {
    return skip(
      hook,
      "max_fires",
      () => `max_fires is reached: it has fired ${fireCount.fires} of ${hook.max_fires} times`,
    );
  }
  // An event that is delivered late may be from before the last fire.
  const left = fireCount.lastFiredAt === null ? 0 : hook.cooldown * 1000 - Math.abs(state.now - fireCount.lastFiredAt);
  return left > 0 ? skip(hook, "cooldown", () => `${Math.ceil(left / 100) / 10} s of its cooldown left`) : undefined;
}

function stateFor({ on, action }: Hook, state: PlanState): PlanState {
  const guardsPrompt = on === "turn_start" && stepsOf(action).some(({ type }) => type === "gate");
  return guardsPrompt ? { ...state, recentMessages: [state.prompt ?? ""], readsPromptOnly: true } : state;
}

function skip(hook: Hook, cause: Skip["cause"], reason: () => string): Skip {
  return { type: "skipped", hookId: hook.id, cause, reason };
}
