import { momentId } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { NewEvent } from "@/lib/core/events/types";
import type { HookEvent } from "@/lib/core/spec/hooks/events";

const aboutACall: HookEvent[] = ["tool_start", "tool_end", "tool_refused", "approval_request"];

/** Follows a stream's events, in order, to learn what led to each plan, step and retry. */
export class Causes {
  private readonly roots = new Map<string, string>();

  /** The id of the original cause: the agent's call, or else the first hook event of the chain. */
  rootOf(id: string): string {
    return this.roots.get(id) ?? id;
  }

  apply({ type, data }: NewEvent): void {
    if (type === "retry.requested") this.addStep(data.actionId, this.rootOf(data.momentId));
    if (type !== "hooks.planned") return;
    const root = data.callId && aboutACall.includes(data.event) ? data.callId : this.rootOf(data.momentId);
    this.roots.set(data.momentId, root);
    for (const { id } of data.fired.flatMap((hook) => stepsWithIds(data.momentId, hook))) this.addStep(id, root);
  }

  private addStep(stepId: string, root: string): void {
    for (const id of [stepId, momentId(stepId, "hook_failed"), momentId(stepId, "pre_compact")])
      this.roots.set(id, root);
  }
}
