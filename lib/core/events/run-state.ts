import { stepPathOf } from "@/lib/core/ids";
import { type Json, type JsonObject, valueAt } from "@/lib/core/json";
import { isGroup } from "@/lib/core/spec/pipeline/step";
import { countCalls } from "@/lib/core/spec/pipeline/step-tree";
import type { OutputLookup } from "@/lib/core/template/render-step";
import { CreatedChats } from "./created-chats";
import { keptByRun, keptForItems } from "./kept-steps";
import { actionId } from "./planned-action";
import type { RunEventData } from "./run-events";
import { outputOfGroup, outputSeenFrom } from "./run-outputs";
import { type Block, childrenOf, eachNode, newBlock, type StepNode, stoppedStep, withAncestors } from "./run-tree";
import { hasEnded, type RunStatus } from "./run-view";
import { progressOf } from "./step-progress";
import type { EventData, NewEvent } from "./types";

export type StepCall = { tool: string; params: JsonObject; success: boolean };

/** A step's calls are numbered by attempt. The ids of the hooks' actions on a call begin with that call's id. */
export function callIdOf({ state }: StepNode, attempt = state.attempts): string {
  return `${state.path}~${attempt}`;
}

/**
 * A run's state as a tree of steps, built from its events. The engine resumes from it, and the API and the pages show
 * it.
 */
export class RunState {
  readonly main: Block;
  readonly onFailure: Block;
  status: RunStatus = "queued";
  started: RunEventData["run.started"] | undefined;
  ended: (RunEventData["run.ended"] & { at: string | null }) | undefined;
  cancelled = false;
  /** The steps' calls that started, for the behaviour rules. */
  readonly calls: StepCall[] = [];
  /** How many steps it will take in all, as far as the loops that have started tell. */
  plannedCalls: number;
  /** Set when a hook with `on_error: raise` failed as the run's chat was opened, before any step. */
  raised: string | undefined;
  readonly chats = new CreatedChats();
  private readonly byPath = new Map<string, StepNode>();
  private approvals = 0;

  constructor(
    readonly created: RunEventData["run.created"],
    readonly createdAt: string | null = null,
  ) {
    const { steps, onFailure = [] } = created;
    this.main = this.register(newBlock(steps, { kept: keptByRun(created) }));
    this.onFailure = this.register(newBlock(onFailure, { kept: {}, outer: this.main }));
    this.plannedCalls = countCalls([...steps, ...onFailure]);
  }

  get isOver(): boolean {
    return this.ended !== undefined;
  }

  stepAt(path: string): StepNode | undefined {
    return this.byPath.get(path);
  }

  /** The step that a call belongs to, or a hook's action on that call. */
  stepOfCall(id: string): StepNode | undefined {
    return this.byPath.get(stepPathOf(id));
  }

  /** Whether the step must stop, because the run was cancelled or a group around it has timed out. */
  isStopped(node: StepNode | undefined): boolean {
    return this.cancelled || (node !== undefined && withAncestors(node).some(({ hasTimedOut }) => hasTimedOut));
  }

  /** What the placeholders and the `if` of a step in `block` can read: steps' outputs, and the other roots. */
  readableIn(block: Block): { outputs: OutputLookup; values: JsonObject } {
    const { inputs, tried } = this.created;
    const { steps: triedOutputs, ...triedValues } = tried?.values ?? {};
    const failed = this.isOnFailure(block) ? stoppedStep(this.main.steps)?.state : undefined;
    return {
      outputs: { get: (id) => outputSeenFrom(block, id) ?? valueAt(triedOutputs, [id]) },
      values: {
        ...triedValues,
        ...(inputs && { inputs }),
        ...(block.loop && { item: block.loop.item, index: block.loop.index }),
        ...(failed && { error: { step: failed.path, message: failed.error } }),
      },
    };
  }

  apply(event: NewEvent & { at?: string }): void {
    const { type, data, at = null } = event;
    if (this.isOver) return;
    if (type === "cancel.requested") this.cancelled = true;
    if (type === "run.started") {
      this.started = data;
      this.status = "running";
    }
    if (type === "run.ended") {
      this.ended = { ...data, at };
      this.status = data.status;
      skip([...this.main.steps, ...this.onFailure.steps], "unreached");
    }
    if (type === "action.finished") this.noteRaised(data);

    const node = this.subjectOf(event);
    if (!node) return;
    Object.assign(node.state, progressOf(node.state, event));
    if (type === "step.started") node.calledAt = undefined;
    if (type === "call.started" && data.callId === node.state.callId && at) node.calledAt = Date.parse(at);
    if (type === "call.finished" && data.by.type === "step") {
      this.calls.push({ tool: data.tool, params: node.state.input ?? {}, success: data.result.success });
    }
    if (type === "approval.requested") this.countApprovals(node, 1);
    if (type === "approval.decided") this.countApprovals(node, -1);
    if (type === "loop.started") this.startLoop(node, data.items);
    if (type === "group.timedOut") node.hasTimedOut = true;
    if (type === "step.skipped") skip([node], "condition");
    if (type === "step.finished") this.finishStep(node);
  }

  /** What happens while the run's chat is opened is shown on the step that waits for it. */
  private subjectOf({ type, data }: NewEvent): StepNode | undefined {
    if ("stepId" in data) return this.byPath.get(data.stepId);
    const id = type === "message.injected" ? (data.about ?? "") : "callId" in data ? data.callId : undefined;
    if (id === undefined) return undefined;
    return this.stepOfCall(id) ?? this.main.steps.find(({ state }) => !hasEnded(state.status));
  }

  private noteRaised({ actionId: id, momentId, hookId, failure }: EventData["action.finished"]): void {
    if (failure?.onError !== "raise" || id !== actionId(momentId, hookId)) return;
    (this.stepOfCall(id) ?? this).raised ??= `The hook ${hookId} failed: ${failure.message}`;
  }

  private countApprovals(node: StepNode, change: number): void {
    this.approvals += change;
    this.status = this.approvals > 0 ? "waiting" : "running";
    for (const each of withAncestors(node)) {
      each.approvals += change;
      if (hasEnded(each.state.status)) continue;
      each.state.status = each.approvals > 0 ? "waiting" : each.state.attempts > 0 ? "running" : "queued";
    }
  }

  private startLoop(node: StepNode, items: Json[]): void {
    const { steps = [] } = node.written;
    const kept = keptForItems(node, items);
    node.items = items.map((item, index) =>
      this.register(newBlock(steps, { outer: node.block, loop: { node, index, item }, kept: kept[index] ?? {} })),
    );
    this.plannedCalls += items.length * countCalls(steps);
  }

  private finishStep(node: StepNode): void {
    const { state, parent, block, written } = node;
    if (isGroup(written)) {
      skip(childrenOf(node), "unreached");
      state.output = outputOfGroup(node);
    }
    if (state.status === "succeeded") this.chats.note(node);
    else if (parent?.state.kind !== "parallel") skip(block.steps, "unreached");
    if (parent && state.status === "failed") parent.hasFailure = true;
  }

  private register<Added extends Block>(block: Added): Added {
    for (const node of block.byId.values()) {
      this.byPath.set(node.state.path, node);
      if (node.state.kept) this.chats.note(node);
    }
    return block;
  }

  private isOnFailure(block: Block | undefined): boolean {
    return block !== undefined && (block === this.onFailure || this.isOnFailure(block.outer));
  }
}

/** Marks those of these steps, and of the steps inside them, that have not ended. */
function skip(nodes: StepNode[], why: "condition" | "unreached"): void {
  for (const { state } of eachNode(nodes.filter((node) => !hasEnded(node.state.status)))) {
    if (!hasEnded(state.status)) Object.assign(state, { status: "skipped", skipped: why });
  }
}
