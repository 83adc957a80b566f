import {
  Copy,
  CornerDownRight,
  FlaskConical,
  Group,
  IndentDecrease,
  IndentIncrease,
  ListPlus,
  MoveRight,
  Plus,
  Split,
  Ungroup,
  Wrench,
} from "lucide-react";
import type { Command } from "@/components/canvas/commands";
import { deleteCommand, orderCommands } from "@/components/canvas/common-commands";
import type { PipelineStore } from "@/components/pipeline-editor/pipeline-store";
import { isGroup, stepKindOf } from "@/lib/core/spec/pipeline/step";
import type { PlacedStep } from "@/lib/core/spec/pipeline/step-tree";
import { moveStep, unwrapGroup } from "@/lib/core/spec/pipeline-graph/move-gestures";
import { type Gap, gapAfter, gapAtEnd, gapBefore, listAt } from "@/lib/core/spec/pipeline-graph/parts";
import { duplicateStep, removeStep } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { askCondition, askGroup, askMoveTarget } from "./group-questions";
import { askReader, askStep, askToAdd, askTool, make, pathOfStart } from "./questions";

/** Runs one step alone, by its `PlacedStep.key`. */
export type TryStep = (key: string) => void;

/** For the list of shortcuts. */
export const shortcuts = [
  ["Wrap it in a group", "G"],
  ["Move it out of a group, or in", "Alt ←", "Alt →"],
  ["Move it anywhere", "M"],
  ["Run it only if…", "C"],
  ["Try it alone", "R"],
];

export function commandsOfStep(store: PipelineStore, placed: PlacedStep, onTry: TryStep): Command[] {
  const { step, at, key, groups } = placed;
  const { pipeline } = store.getState();
  const { list, index } = gapBefore(at);
  const siblings = listAt(pipeline, list);
  const move = (to: Gap) => make(store, (now) => moveStep(now, at, to));
  const [above, below] = [siblings[index - 1], siblings[index + 1]].map((each) =>
    each && isGroup(each) ? each : null,
  );
  const into = above
    ? gapAtEnd(pipeline, [...list, index - 1, "steps"])
    : { list: [...list, index + 1, "steps"], index: 0 };
  const [neighbour, parent] = [above ?? below, groups.at(-1)];
  const isBranch = parent?.type === "parallel";

  const commands: (Command | false | null | undefined)[] = [
    {
      label: isBranch ? "Add a branch beside it…" : "Add the next step…",
      icon: Plus,
      shortcut: "A",
      run: () => askStep(store, gapAfter(at)),
    },
    isGroup(step) && {
      label: "Add a step inside…",
      icon: ListPlus,
      shortcut: "S",
      run: () => askStep(store, gapAtEnd(pipeline, [...at, "steps"])),
    },
    { label: "Use its output…", icon: CornerDownRight, shortcut: "U", run: () => askReader(store, placed) },
    stepKindOf(step) === "tool" && {
      label: "Change the tool…",
      icon: Wrench,
      shortcut: "T",
      run: () => askTool(store, placed),
    },
    { label: "Run it only if…", icon: Split, shortcut: "C", run: () => askCondition(store, placed) },
    { label: "Try it alone", icon: FlaskConical, shortcut: "R", run: () => onTry(key) },
    ...orderCommands(index, siblings.length, (to) => move({ list, index: to > index ? to + 1 : to })),
    neighbour && { label: `Move into ${neighbour.id}`, icon: IndentIncrease, shortcut: "Alt →", run: () => move(into) },
    parent && {
      label: `Move out of ${parent.id}`,
      icon: IndentDecrease,
      shortcut: "Alt ←",
      run: () => move((index === 0 && siblings.length > 1 ? gapBefore : gapAfter)(list.slice(0, -1))),
    },
    { label: "Move to…", icon: MoveRight, shortcut: "M", run: () => askMoveTarget(store, placed) },
    { label: "Wrap in a group…", icon: Group, shortcut: "G", run: () => askGroup(store, placed) },
    isGroup(step) && { label: "Ungroup", icon: Ungroup, run: () => make(store, (now) => unwrapGroup(now, at)) },
    { label: "Duplicate", icon: Copy, shortcut: "D", run: () => make(store, (now) => duplicateStep(now, placed)) },
    deleteCommand(() => make(store, (now) => removeStep(now, at))),
  ];
  return commands.flatMap((command) => command || []);
}

/** The menu of a node that is not a step: a trigger, the inputs, the end, or the frame of the `onFailure` steps. */
export function commandsOfStart(store: PipelineStore, nodeId: string): Command[] {
  const { pipeline } = store.getState();
  const gap = { end: gapAtEnd(pipeline, ["steps"]), onFailure: gapAtEnd(pipeline, ["onFailure"]) }[nodeId];
  const add = () => (gap ? askStep(store, gap) : askToAdd(store, { list: ["steps"], index: 0 }));
  const path = pathOfStart(pipeline, nodeId);
  const remove = deleteCommand(() => make(store, () => ({ edits: [{ type: "remove", path }], select: null })));
  return [
    { label: gap ? "Add a step…" : "Add the next step…", icon: Plus, shortcut: "A", run: add },
    ...(["webhook", "inputs", "onFailure"].includes(nodeId) ? [remove] : []),
  ];
}
