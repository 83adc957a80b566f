import { readAgentOutput } from "@/lib/core/catalog/agent-tools";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { RunEventData, Trigger } from "@/lib/core/events/run-events";
import { eachOutput, outputSeenFrom } from "@/lib/core/events/run-outputs";
import type { RunState } from "@/lib/core/events/run-state";
import { hasPassed, type StepNode, stoppedStep } from "@/lib/core/events/run-tree";
import { valueAt } from "@/lib/core/json";
import { excerpt, storable } from "@/lib/core/text";
import { appDeleted } from "@/lib/engine/context/context";
import { tellUser } from "@/lib/modules/contact/tell-user";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";
import { moveReadMarks, type ReadMark } from "@/lib/store/pipelines/read-marks";

/** The triggers that start a run with no person present. */
const unattended: Trigger[] = ["schedule", "webhook", "hook"];

/**
 * Records the end of a run. The same commit wakes whoever waits for it, and notifies the user if an unattended run
 * failed.
 */
export async function endRun(run: RunState, log: StreamLog): Promise<void> {
  const { runId, userId, name, trigger, askerId, pipelineId, scheduleId } = run.created;
  const { status, error } = endingOf(run, log.state.deletedAppVersion >= 0 ? appDeleted : null);
  const readerId = pipelineId ?? scheduleId;
  await log.atomically(async (tx) => {
    await tx.run.updateMany({ where: { id: runId }, data: { ending: status, error, endedAt: new Date() } });
    if (readerId && status === "succeeded") await moveReadMarks(tx, readerId, readMarksOf(run));
    if (askerId) await wake(tx, askerId);
    if (status === "failed" && error && unattended.includes(trigger)) {
      await tellUser(tx, { userId, runId, key: `${runId}:failed`, title: `"${name}" failed`, message: error });
    }
    log.add({ type: "run.ended", data: { status, error } });
  });
}

function endingOf({ main, onFailure }: RunState, whyCancelled: string | null): RunEventData["run.ended"] {
  const failure = failureAmong(main.steps);
  if (main.steps.every(hasPassed) && !failure) return { status: "succeeded", error: null };
  if (!failure) return { status: "cancelled", error: whyCancelled };
  const later = failureAmong(onFailure.steps);
  const error = later ? `The step ${failure}\nThen the onFailure step ${later}` : `The step ${failure}`;
  return { status: "failed", error: storable(error) };
}

function failureAmong(steps: StepNode[]): string | undefined {
  const state = stoppedStep(steps)?.state;
  return state?.status === "failed" ? excerpt(`${state.path} failed: ${state.error}`, 2000) : undefined;
}

/** How far each `sinceLastRun` step has read, in this run or in one that it repeats. */
function readMarksOf({ created, main }: RunState): ReadMark[] {
  return [...eachOutput(created.steps, (id) => outputSeenFrom(main, id))].flatMap(({ step, key, output }) => {
    const [sessionId, seq] = [valueAt(output, ["agentId"]), valueAt(output, ["position"])];
    const isRead = typeof sessionId === "string" && typeof seq === "number";
    return isRead && findTool([readAgentOutput], step.toolName ?? "") ? [{ stepKey: key, sessionId, seq }] : [];
  });
}
