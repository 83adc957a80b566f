import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import { isSluiceError } from "@/lib/core/errors";
import { resultForModel } from "@/lib/core/events/model-view";
import { type DueStep, isCausedBy } from "@/lib/core/events/plan-progress";
import type { PlannedStep } from "@/lib/core/events/planned-action";
import type { EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { lateBoundUnder } from "@/lib/core/template/late-bound";
import { abandonCall } from "@/lib/engine/calls/abandon-call";
import { type Context, done, type Progress } from "@/lib/engine/context/context";
import { compact } from "@/lib/engine/turn/compact";
import { isStopRefused } from "@/lib/engine/turn/stop-gate";
import { logger } from "@/lib/host/logger";
import { queueDelivery } from "@/lib/store/channels/deliveries";
import { addNotification } from "@/lib/store/inbox/notifications";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { insertRun } from "@/lib/store/pipelines/runs";
import { localStepOf, recordLocalStep } from "./local-step";
import { retryOnFault } from "./retry-on-fault";
import { runForHook } from "./start-pipeline";

type Outcome = Pick<EventData["action.finished"], "failure" | "note" | "deliveryId">;

/** Carries out one step and records its outcome, in the same commit as any effect that the step has in Postgres. */
export async function runStep(due: DueStep, context: Context): Promise<Progress> {
  const began = performance.now();
  const finish = (outcome: Outcome = {}) => {
    recordOutcome(context.log, due, outcome, began);
    return done;
  };
  const local = localStepOf(due, context.local);
  if (local) {
    const message = recordLocalStep(due, local, context);
    recordOutcome(context.log, due, message === undefined ? {} : failureOf(due, message), began - local.ms);
    return done;
  }
  const fail = (message: string) => failStep(context.log, due, message, began).then(() => done);
  try {
    return await retryOnFault(context, () => perform(due, finish, context), fail);
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return fail(error.message);
  }
}

/** Records a step as failed, and closes the call that it had begun, if any. */
export async function failStep(
  log: StreamLog,
  due: DueStep,
  message: string,
  began = performance.now(),
): Promise<void> {
  await abandonCall(log, due.id, message);
  recordOutcome(log, due, failureOf(due, message), began);
}

function failureOf({ step, planned }: DueStep, message: string): Outcome {
  const byDefault = planned.event === "tool_start" ? "block" : "log";
  return { failure: { message, onError: "onError" in step ? step.onError : byDefault } };
}

function recordOutcome(log: StreamLog, { id, hookId, planned }: DueStep, outcome: Outcome, began: number): void {
  const ms = Math.round(performance.now() - began);
  log.add({ type: "action.finished", data: { actionId: id, momentId: planned.momentId, hookId, ms, ...outcome } });
}

async function perform(due: DueStep, finish: (outcome?: Outcome) => Progress, context: Context): Promise<Progress> {
  const { log, secrets, session } = context;
  const { id, hookId, step, planned } = due;
  const tell = (message: Omit<EventData["message.injected"], "by">) =>
    log.add({ type: "message.injected", data: { ...message, by: { type: "hook", hookId }, about: id } });
  const shown = <Step extends PlannedStep>(part: Step) => secrets.fillLate(part, part.late, { shown: true });
  const timeout = context.hooks.find((hook) => hook.id === hookId)?.timeout;

  switch (step.type) {
    case "call": {
      const { tool, params, onError } = step;
      const call = {
        id,
        repeats: due.retryOf,
        tool,
        params,
        late: lateBoundUnder("params", step.late),
        by: { type: "hook", hookId },
      } as const;
      const outcome = await context.dispatch({ ...call, timeout: step.timeout ?? timeout ?? limits.actionSeconds });
      if (outcome.type === "suspended") return outcome;
      const result = outcome.type === "refused" ? failure(outcome.reason) : outcome.result;
      const report =
        step.tell ??
        (onError === "inject" && { role: "system" as const, prefix: `The hook ${hookId} failed: `, always: false });
      if (report && (report.always || reportsErrors(result))) {
        tell({ role: report.role, text: report.prefix + resultForModel(result), placement: "end" });
      }
      if (!result.success && onError === "log")
        logger.warn({ sessionId: session.id, hookId, tool }, "A hook's call failed");
      return finish(result.success ? {} : { failure: { message: result.error ?? "It failed.", onError } });
    }
    case "gate": {
      if (planned.event !== "stop" || step.allow) return finish();
      const request = log.state.client.requestBehind(id);
      if (request?.type === "stop")
        return finish(request.again ? { note: "The agent has been sent back once, so the turn ends." } : {});
      if (!isStopRefused(context)) return finish({ note: "max_stop_retries is used up, so the turn ends." });
      tell({ role: "user", text: (await shown(step)).reason, placement: "end" });
      return finish();
    }
    case "ask":
      return finish();
    case "rewrite_params":
      await secrets.fillLate(step, step.late);
      return finish();
    case "rewrite_result": {
      const { note } = await shown(step);
      if (note) tell({ role: "system", text: note, placement: "end" });
      return finish();
    }
    case "inject": {
      if (step.text === "") return finish({ note: "The message was empty." });
      await secrets.fillLate(step, step.late);
      tell({ role: step.role, text: step.text, placement: step.placement, late: step.late });
      return finish();
    }
    case "compact": {
      if (log.state.client.kind) return finish({ note: "An outside agent manages its own context." });
      if (isCausedBy("pre_compact", planned, log.state.ledger))
        return finish({ note: "A compaction is already under way." });
      const outcome = await compact(id, { ...step, timeout: timeout ?? limits.actionSeconds }, context);
      return outcome.type === "suspended" ? outcome : finish({ note: outcome.note });
    }
    case "run_pipeline": {
      const run = await runForHook(await shown(step), hookId, context);
      return log.atomically(async (tx) => finish({ note: `Started the run ${await insertRun(tx, run)}.` }));
    }
    case "notify": {
      const { title, message, level, tag } = await shown(step);
      return log.atomically(async (tx) => {
        await addNotification(tx, { userId: session.userId, sessionId: session.id, title, message, level, tag });
        const provider = context.app.runtime.default_channel;
        if (!provider || context.isAppDeleted()) return finish();
        const deliveryId = newId("msg");
        const action = { streamId: log.id, actionId: id, momentId: planned.momentId, hookId };
        await queueDelivery(
          tx,
          { id: deliveryId, provider, session },
          { text: message, subject: title, level },
          action,
        );
        return finish({ deliveryId });
      });
    }
    case "log": {
      const { message, level } = await shown(step);
      logger[level === "warning" ? "warn" : level]({ sessionId: session.id, hookId }, "%s", message);
      return finish({ note: message });
    }
    case "broken":
      return finish({ failure: { message: step.error, onError: step.onError } });
  }
}

function reportsErrors({ success, data }: ToolResult): boolean {
  const errors = valueAt(data, ["errors"]);
  return !success || (Array.isArray(errors) ? errors.length > 0 : Boolean(errors));
}
