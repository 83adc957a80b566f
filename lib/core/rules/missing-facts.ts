import type { PlannedStep } from "@/lib/core/events/planned-action";
import { missingFactNote } from "@/lib/core/meaning/match/match";
import type { Hook, Step } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";

/** Whether the hook refuses or asks. Such a hook also fires when a missing fact leaves its condition undecided. */
export function isGuard({ action }: Hook): boolean {
  return stepsOf(action).some(stopsCall);
}

/** Names the missing fact in the reason of a step that refuses or asks. */
export function withMissingFactNote(step: PlannedStep, missingFact: string | undefined): PlannedStep {
  if (missingFact === undefined || !("reason" in step) || !stopsCall(step)) return step;
  const note = ` (${missingFactNote(missingFact)})`;
  const late = step.late?.map((text) => (text.path[0] === "reason" ? { ...text, parts: [...text.parts, note] } : text));
  return { ...step, reason: step.reason + note, ...(late && { late }) };
}

function stopsCall(step: Step | PlannedStep): boolean {
  return step.type === "ask" || (step.type === "gate" && !step.allow);
}
