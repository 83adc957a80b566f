import type { Json } from "@/lib/core/json";
import { type PipelineStep, stepKindOf } from "@/lib/core/spec/pipeline/step";
import type { KeptSteps } from "./run-events";
import { hasEnded, type StepStatus, type StepView } from "./run-view";

/** One step of a run. A step inside a loop has a node for each item. */
export interface StepNode {
  written: PipelineStep;
  /** Its path without the items' numbers, such as `check.ask`. */
  key: string;
  state: Omit<StepView, "steps" | "progress">;
  block: Block;
  /** The `forEach` or `parallel` that it is directly inside. */
  parent?: StepNode;
  /** The steps of a `parallel`. */
  branches: StepNode[];
  /** Set once a `forEach` has its list. */
  items?: LoopItem[];
  /** The approvals that it, or a step inside it, is waiting for. */
  approvals: number;
  /** When the call of its present attempt began, in milliseconds since 1970. */
  calledAt?: number;
  /** Why it must fail, when a hook with `on_error: raise` has failed on its call. */
  raised?: string;
  /** Set on a group when a step directly inside it has failed. */
  hasFailure?: boolean;
  /** Set on a group when its `timeout` has passed. */
  hasTimedOut?: boolean;
}

/** Steps that run in order and read one another by id: a run's own, its `onFailure` steps, or those of one item. */
export interface Block {
  steps: StepNode[];
  /** These steps and the branches of each `parallel` among them. */
  byId: Map<string, StepNode>;
  /** The block whose steps these can read as well. */
  outer?: Block;
  loop?: { node: StepNode; index: number; item: Json };
  kept: KeptSteps;
}

export type LoopItem = Block & Required<Pick<Block, "loop">>;

export const notWaiting = { waitingFor: null, approvalId: null, approvers: null, retryAt: null };

export function newBlock<Place extends Pick<Block, "outer" | "loop" | "kept">>(written: PipelineStep[], place: Place) {
  const block = { ...place, steps: [] as StepNode[], byId: new Map<string, StepNode>() };
  block.steps = written.map((step) => newNode(step, block, place.loop?.node));
  return block;
}

function newNode(written: PipelineStep, block: Block, parent: StepNode | undefined): StepNode {
  const { id, toolName = null } = written;
  const { loop } = block;
  const kind = stepKindOf(written);
  const kept = keptForStep(block, id);
  const isKept = kept !== undefined && "output" in kept;
  const node: StepNode = {
    ...{ written, block, parent, branches: [], approvals: 0 },
    key: loop ? `${loop.node.key}.${id}` : id,
    state: {
      id,
      path: loop ? `${loop.node.state.path}[${loop.index}].${id}` : id,
      kind,
      toolName: kind === "tool" ? toolName : null,
      status: isKept ? "succeeded" : "queued",
      output: isKept ? kept.output : null,
      kept: isKept,
      ...{ skipped: null, input: null, error: null, notes: [], attempts: 0, callId: null, startedAt: null, ms: null },
      ...notWaiting,
    },
  };
  block.byId.set(id, node);
  if (kind === "parallel") node.branches = (written.steps ?? []).map((step) => newNode(step, block, node));
  return node;
}

/** What a rerun reuses from the previous run for one step of a block: its output, or a loop's finished items. */
export function keptForStep({ kept }: Block, id: string): KeptSteps[string] | undefined {
  return Object.hasOwn(kept, id) ? kept[id] : undefined;
}

/** The steps directly inside a group: its branches, or the steps of all its items. */
export function childrenOf({ branches, items }: StepNode): StepNode[] {
  return items ? items.flatMap(({ steps }) => steps) : branches;
}

/** These steps and all that are inside them, each group before its own. */
export function* eachNode(nodes: StepNode[]): Generator<StepNode> {
  for (const node of nodes) {
    yield node;
    yield* eachNode(childrenOf(node));
  }
}

/** The step and then each group around it. */
export function withAncestors(node: StepNode): StepNode[] {
  return [node, ...(node.parent ? withAncestors(node.parent) : [])];
}

/** Whether the run continues after this step. */
export function hasPassed({ state }: StepNode): boolean {
  return state.status === "succeeded" || state.skipped === "condition";
}

/** The combined status of steps that run in order. */
export function statusOfSteps(steps: StepNode[]): StepStatus {
  const status = steps.find((node) => !hasPassed(node))?.state.status ?? "succeeded";
  const hasBegun = steps.some(({ state }) => state.startedAt !== null);
  if (!hasBegun) return status;
  return status === "queued" ? "running" : status === "skipped" ? "cancelled" : status;
}

/** The innermost step that failed among these, or else the innermost that was cancelled or never reached. */
export function stoppedStep(steps: StepNode[]): StepNode | undefined {
  const stopped = steps.filter((node) => hasEnded(node.state.status) && !hasPassed(node));
  const node = stopped.find(({ state }) => state.status === "failed") ?? stopped[0];
  if (!node) return undefined;
  const isOwnFailure = node.state.status === "failed" && !failsWithChild(node);
  return isOwnFailure ? node : (stoppedStep(childrenOf(node)) ?? node);
}

/** Whether a group has to fail because a step inside it has. */
export function failsWithChild({ hasFailure, hasTimedOut, written }: StepNode): boolean {
  return Boolean(hasFailure && !hasTimedOut && !written.continueOnError);
}
