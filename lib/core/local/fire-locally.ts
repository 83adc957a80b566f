import { recordedSteps, refusalByGate } from "@/lib/core/decision/hook-steps";
import type { HookStep, Suspended } from "@/lib/core/decision/types";
import { Ledger } from "@/lib/core/events/ledger";
import { resultForModel } from "@/lib/core/events/model-view";
import { momentId } from "@/lib/core/events/moments";
import { type DueStep, dueSteps } from "@/lib/core/events/plan-progress";
import type { PlannedStep } from "@/lib/core/events/planned-action";
import { withoutRequestId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import type { Moment, PlanState } from "@/lib/core/rules/moment";
import { firedIn, firingOrder, isLimited, type Plan, plan, watchedIn } from "@/lib/core/rules/plan";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { isDecidedLocally, localActionsNotAllowed } from "./local-decision";
import type { LocalScope } from "./types";

/** Ends a local decision early, because the server has made it. The answer is in `scope.serverAnswer`. */
export const answeredByServer: Suspended = { type: "suspended" };

/**
 * Plans the hooks on one event, and carries out the steps that a machine can. The server runs the others when it gets
 * the event, or at once if the answer depends on one.
 */
export async function fireLocally(subjectId: string, moment: Moment, scope: LocalScope) {
  const id = momentId(subjectId, moment.event);
  const { decided, state } = await planLocally(id, moment, scope);
  const { event, policy } = scope;
  if (event.request.type === "result" && moment.event === "tool_end") {
    event.request = { ...event.request, result: decided.redacted?.result ?? event.request.result };
  }

  const { now, counts } = state;
  const where = { momentId: id, event: moment.event, appVersion: policy.version, agentId: policy.agent.id };
  const planned = { ...where, now, counts, fired: firedIn(decided) };
  const ledger = new Ledger();
  ledger.apply({ type: "hooks.planned", data: planned });
  const finish = ({ id: actionId, hookId, step }: DueStep, message?: string) => {
    const onError = "onError" in step ? step.onError : "block";
    const failure = message === undefined ? undefined : { message, onError };
    ledger.apply({ type: "action.finished", data: { actionId, momentId: id, hookId, ms: 0, failure } });
  };

  const forServer: DueStep[] = [];
  for (const due of dueSteps(planned, ledger)) {
    if (needsServer(due.step, moment)) forServer.push(due);
    const message = await runStep(due, scope);
    finish(due, message);
    if (message === undefined || moment.event === "hook_failed") continue;
    await fireLocally(due.id, { event: "hook_failed", error: { code: "hook", message, hookId: due.hookId } }, scope);
  }

  const isAwaited = !["hook_failed", "needs_input", "session_end"].includes(moment.event);
  if (forServer.length > 0 && isAwaited && !refusalByGate(recordedSteps(ledger, id))) {
    if (await askServer(scope)) return answeredByServer;
    for (const due of forServer.filter(({ step }) => guardsCall(step, moment))) {
      const error = "It runs in Sluice, which this machine can't reach.";
      event.decision.steps.push({ key: withoutRequestId(due.id), ms: 0, error });
      finish(due, error);
    }
  }
  return recordedSteps(ledger, id) satisfies HookStep[];
}

/** Asks the server to finish the decision, and sets `scope.serverAnswer`. Returns false if it is unreachable. */
export async function askServer(scope: LocalScope): Promise<boolean> {
  const { event, machine } = scope;
  scope.serverAnswer = await machine.askServer({ ...event, decision: { ...event.decision, isFinal: false } });
  return scope.serverAnswer !== undefined;
}

async function planLocally(id: string, moment: Moment, { policy, agent, memory, event, machine }: LocalScope) {
  const hooks = firingOrder(policy.hooks, moment.event);
  const { turn, tools, messages, tokens, recentMessages, turnCalls, prompt } = memory;
  const { request } = event;
  const state: PlanState = {
    now: Date.now(),
    counts: { turn, tools, messages, tokens, window: Number.MAX_SAFE_INTEGER, maxTurns: policy.maxTurns },
    ...{ tallies: {}, tools: [], recentMessages, turnCalls, facts: request.facts },
    prompt: request.type === "prompt" ? request.text : prompt,
    // The chat has no id in Sluice until its first event is delivered.
    session: { id: event.sessionId, url: `${policy.url}/audit`, user: policy.user, agent: agent.id },
  };
  const firedIds = (decided: Plan) => [...firedIn(decided), ...watchedIn(decided)].map(({ hookId }) => hookId);
  const limited = hooks.filter((hook) => isLimited(hook) && isDecidedLocally(hook)).map((hook) => hook.id);

  let decided = plan(hooks, moment, state);
  if (firedIds(decided).some((hookId) => limited.includes(hookId))) {
    decided = await machine.count(({ tallies }) => {
      state.tallies = Object.fromEntries(Object.entries(tallies).filter(([hookId]) => limited.includes(hookId)));
      const counted = plan(hooks, moment, state);
      for (const hookId of firedIds(counted).filter((each) => limited.includes(each))) {
        tallies[hookId] = { fires: (tallies[hookId]?.fires ?? 0) + 1, lastFiredAt: state.now };
      }
      return counted;
    });
  }
  const { now, counts, tallies } = state;
  if (hooks.length > 0)
    event.decision.plans.push({ key: withoutRequestId(id), now, counts, tallies, fired: firedIds(decided) });
  return { decided, state };
}

/** Runs the part of a step that this machine can. Returns the error message if the step fails. */
async function runStep(due: DueStep, scope: LocalScope): Promise<string | undefined> {
  const { step } = due;
  if (step.type === "broken") return step.error;
  if (step.type === "inject" && step.text) scope.notes.push(step.text);
  if (step.type === "rewrite_result" && step.note) scope.notes.push(step.note);
  return step.type === "call" && step.runOn === "agent" ? runLocalAction(due, step, scope) : undefined;
}

async function runLocalAction(
  { id, hookId }: DueStep,
  step: Extract<PlannedStep, { type: "call" }>,
  scope: LocalScope,
) {
  const { policy, machine, event, notes } = scope;
  const key = withoutRequestId(id);
  if (!machine.run) {
    event.decision.steps.push({ key, ms: 0, error: localActionsNotAllowed });
    return localActionsNotAllowed;
  }
  const began = Date.now();
  const seconds = step.timeout ?? policy.hooks.find((hook) => hook.id === hookId)?.timeout ?? limits.actionSeconds;
  const { command, cwd } = step.params;
  const ran = await machine.run({ command: String(command), cwd: typeof cwd === "string" ? cwd : undefined, seconds });
  const result = redactorOf(policy.app)?.redactResult(ran, []) ?? ran;
  event.decision.steps.push({ key, ms: Date.now() - began, result });
  if (result.success) return undefined;
  if (step.onError === "inject") notes.push(`The hook ${hookId} failed: ${resultForModel(result)}`);
  return result.error ?? "It failed.";
}

/** Whether the answer depends on a step that only the server can carry out, or on a value that only it has. */
function needsServer(step: PlannedStep, moment: Moment): boolean {
  if (guardsCall(step, moment)) return true;
  if (step.type === "call") return !step.runOn && (Boolean(step.tell || step.join) || step.onError === "inject");
  return step.type === "inject" && step.late !== undefined;
}

/**
 * Whether the call may run only after the server has run this step. A shell command on `tool_start` is assumed to be a
 * check of the call.
 */
function guardsCall(step: PlannedStep, { event }: Moment): boolean {
  if (event !== "tool_start") return false;
  if (step.type === "rewrite_params") return step.late !== undefined;
  if (step.type === "run_pipeline") return step.onError === "raise";
  if (step.type !== "call" || step.runOn) return false;
  return step.onError === "raise" || (step.onError === "block" && step.tool === "shell.bash");
}
