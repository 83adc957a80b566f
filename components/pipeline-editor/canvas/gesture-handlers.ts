import type { Drop, GestureHandlers } from "@/components/canvas/gesture-handlers";
import type { PipelineStore } from "@/components/pipeline-editor/pipeline-store";
import type { Drawing } from "@/components/pipelines/drawing";
import { neighbourIn } from "@/components/pipelines/graph-keys";
import type { Path } from "@/lib/core/json";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { conditionOf, nearestGap } from "@/lib/core/spec/pipeline-graph/layout";
import { moveStep, whyMoveRefused } from "@/lib/core/spec/pipeline-graph/move-gestures";
import { type Gap, gapAfter, gapAtEnd, gapBefore } from "@/lib/core/spec/pipeline-graph/parts";
import { addPlaceholder, likeliestInputOf } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { commandsOfStart, commandsOfStep, type TryStep } from "./commands";
import { askField, askReader, askStep, askToAdd, make, pathOfStart } from "./questions";

/** Turns clicks, drags and keys on the pipeline canvas into edits of the pipeline. */
export function gestureHandlersOf(
  store: PipelineStore,
  pipeline: Pipeline,
  drawing: Drawing,
  onTry: TryStep,
): GestureHandlers {
  const all = placedSteps(pipeline);
  const stepOf = (nodeId: string) => all.find(({ at }) => [at.join("."), conditionOf(at.join("."))].includes(nodeId));

  function pathOf(nodeId: string): Path {
    if (nodeId === "end") return ["steps", pipeline.steps.length - 1];
    return stepOf(nodeId)?.at ?? pathOfStart(pipeline, nodeId);
  }

  /** The gap that a port underneath a node, or inside a frame, leads into. */
  function gapAtPort(nodeId: string, isInside: boolean): Gap {
    const at = stepOf(nodeId)?.at;
    if (!at) return { list: [nodeId === "onFailure" ? nodeId : "steps"], index: 0 };
    return isInside ? { list: [...at, "steps"], index: 0 } : gapAfter(at);
  }

  function moving({ at }: PlacedStep, to: Gap): Drop | undefined {
    const isSamePlace = [gapBefore(at), gapAfter(at)].some(
      ({ list, index }) => index === to.index && String(list) === String(to.list),
    );
    if (isSamePlace) return undefined;
    const reason = whyMoveRefused(pipeline, at, to);
    if (reason) return { type: "refused", reason };
    return { type: "allowed", run: () => make(store, (now) => moveStep(now, at, to)) };
  }

  return {
    activate: (nodeId) => store.getState().select(nodeId === null ? null : pathOf(nodeId)),
    add: () => askToAdd(store, gapAtEnd(pipeline, ["steps"])),
    neighbourOf: (nodeId, direction) => neighbourIn(drawing.nodes, nodeId, direction),
    commandsOf(nodeId) {
      const placed = stepOf(nodeId);
      return placed ? commandsOfStep(store, placed, onTry) : commandsOfStart(store, nodeId);
    },
    openPort({ nodeId, name }) {
      const placed = stepOf(nodeId);
      return name === "out" && placed ? askReader(store, placed) : askStep(store, gapAtPort(nodeId, name === "inside"));
    },
    connect({ nodeId, name }, targetId) {
      const [source, target] = [stepOf(nodeId), stepOf(targetId)];
      if (!target || target === source) return undefined;
      if (name !== "out") return moving(target, gapAtPort(nodeId, name === "inside"));
      const inputPath = likeliestInputOf(target.step);
      if (!source || !inputPath) return undefined;
      if (!target.earlier.some(({ step }) => step === source.step)) {
        return { type: "refused", reason: "A step can read only those that run before it, outside other loops." };
      }
      const feed = (placeholder: string) => make(store, () => addPlaceholder(target, inputPath, placeholder));
      return { type: "allowed", run: () => askField(store, source, feed) };
    },
    dropAt(nodeId, y, x) {
      const placed = stepOf(nodeId);
      if (!placed) return undefined;
      const outside = drawing.gaps.filter(({ list }) => !startsWith(list, placed.at));
      const gap = nearestGap(outside, x, y);
      const drop = gap && moving(placed, gap);
      return drop && { ...drop, line: gap.line };
    },
  };
}
