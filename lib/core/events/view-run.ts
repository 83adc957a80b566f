import { isObject, type Json } from "@/lib/core/json";
import type { RunState } from "./run-state";
import { childrenOf, eachNode, type LoopItem, type StepNode, statusOfSteps, stoppedStep } from "./run-tree";
import {
  hasEnded,
  type ItemView,
  type LoopProgress,
  type RunView,
  type StatusCounts,
  type StepStatus,
  type StepView,
} from "./run-view";

/** With `preview`, a loop's output holds only its first few results, so that the view stays small for a long list. */
export interface ViewOptions {
  preview?: boolean;
}

const previewedItems = 3;

export function viewOfRun(run: RunState, options: ViewOptions = {}): RunView {
  const { steps, onFailure = [], kept: _k, keptSteps: _s, askerId: _a, tried: _t, ...about } = run.created;
  const { status, createdAt, started, ended } = run;
  return {
    ...{ ...about, status, createdAt },
    error: ended?.error ?? null,
    endedAt: ended?.at ?? null,
    sessionId: started?.sessionId ?? null,
    stoppedAt: stoppedStep(run.main.steps)?.state.path ?? null,
    definition: steps,
    steps: run.main.steps.map((node) => viewOfStep(node, options)),
    onFailureDefinition: onFailure,
    onFailure: run.onFailure.steps.map((node) => viewOfStep(node, options)),
  };
}

function viewOfStep(node: StepNode, options: ViewOptions): StepView {
  const { state, branches, items } = node;
  const isGroup = state.kind === "forEach" || state.kind === "parallel";
  return {
    ...state,
    ...(isGroup && options.preview && { output: shortened(state.output) }),
    ...(state.kind === "parallel" && { steps: branches.map((branch) => viewOfStep(branch, options)) }),
    ...(items && { progress: progressOfLoop(node, items) }),
  };
}

/** Loops may be inside a group's output at any depth, so every list in it is cut. */
function shortened(value: Json): Json {
  if (Array.isArray(value)) return value.slice(0, previewedItems).map(shortened);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shortened(part)]));
}

function progressOfLoop(loop: StepNode, items: LoopItem[]): LoopProgress {
  const count = (counts: StatusCounts, status: StepStatus) =>
    Object.assign(counts, { [status]: (counts[status] ?? 0) + 1 });
  const steps = new Map<string, StatusCounts>();
  for (const { key, state } of eachNode(childrenOf(loop))) steps.set(key, count(steps.get(key) ?? {}, state.status));
  return {
    total: items.length,
    items: items.map((item) => statusOfSteps(item.steps)).reduce(count, {}),
    steps: Object.fromEntries(steps),
  };
}

const urgency: Partial<Record<StepStatus, number>> = { failed: 3, waiting: 2, running: 1 };

/** A loop's items, the failed ones first, then those that wait or run. `status` leaves out all others. */
export function itemsByUrgency({ items = [] }: StepNode, status?: StepStatus): LoopItem[] {
  return items
    .map((item) => ({ item, status: statusOfSteps(item.steps) }))
    .filter((each) => !status || each.status === status)
    .sort((a, b) => (urgency[b.status] ?? 0) - (urgency[a.status] ?? 0))
    .map(({ item }) => item);
}

export function viewOfItem({ steps, loop: { index, item } }: LoopItem, options: ViewOptions = {}): ItemView {
  const status = statusOfSteps(steps);
  const timed = steps.flatMap(({ state: { startedAt, ms } }) => (startedAt ? [{ startedAt, ms: ms ?? 0 }] : []));
  const [first, last] = [timed[0], timed.at(-1)];
  return {
    ...{ index, item, status },
    error: status === "failed" ? (stoppedStep(steps)?.state.error ?? null) : null,
    startedAt: first?.startedAt ?? null,
    ms: first && last && hasEnded(status) ? Date.parse(last.startedAt) + last.ms - Date.parse(first.startedAt) : null,
    steps: steps.map((node) => viewOfStep(node, options)),
  };
}
