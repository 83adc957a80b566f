import type { Version } from "./editor-state";
import { merge } from "./merge";

/** One change that was made in this editor. */
interface Step {
  before: string;
  after: string;
  /** The version that `before` was based on, when the step replaced the text with another version. */
  base?: Version;
}

/** Holds only this editor's own changes. A version that was saved elsewhere changes the text and adds no step. */
export interface History {
  past: Step[];
  future: Step[];
  /** The undo group of the last step, and the time of its latest change. More changes may still be merged into it. */
  group?: { name: string; at: number };
}

export const emptyHistory: History = { past: [], future: [] };

const keptSteps = 200;
const pauseMs = 800;

/** Adds a step. One that soon follows another of the same `name`, as keystrokes do, is joined to it. */
export function pushStep({ past, group }: History, step: Step, name?: string, at = Date.now()): History {
  const last = past.at(-1);
  const joins = name !== undefined && group?.name === name && at - group.at < pauseMs && last?.after === step.before;
  return {
    past: joins ? past.with(-1, { ...last, after: step.after }) : [...past, step].slice(-keptSteps),
    future: [],
    group: name === undefined ? undefined : { name, at },
  };
}

/**
 * Undoes or redoes the latest step, and keeps any changes merged in from other versions since. If those changed the
 * same words, the step is dropped and the result has no `text`.
 */
export function undoOrRedo(history: History, direction: "past" | "future", current: { text: string; base: Version }) {
  const step = history[direction].at(-1);
  if (!step) return undefined;
  const text =
    step.base || step.after === current.text
      ? step.before
      : (merge(step.after, step.before, current.text) ?? merge(step.after, step.before, current.text, "words"));
  const reverse = text === undefined ? [] : [{ before: current.text, after: text, base: step.base && current.base }];
  const { past, future } = history;
  const moved: History =
    direction === "past"
      ? { past: past.slice(0, -1), future: [...future, ...reverse] }
      : { past: [...past, ...reverse], future: future.slice(0, -1) };
  return { text, base: step.base ?? current.base, history: moved };
}
