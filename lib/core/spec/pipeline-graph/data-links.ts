import type { PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { referencesOf } from "@/lib/core/spec/pipeline/references";
import { stepsInScope } from "@/lib/core/spec/pipeline/step-tree";

/** The step at `to` reads the output of the one at `from`. */
export interface DataLink {
  from: number;
  to: number;
  /**
   * The column that the line runs in, counted outwards from the steps. Lines from different steps never overlap in a
   * lane.
   */
  lane: number;
}

/** The links between the steps of one list. A link to or from a step inside a group attaches to the group. */
export function dataLinks(steps: PipelineStep[]): DataLink[] {
  const sources = steps.map(idsReadBy);
  const spans = steps.flatMap((step, from) => {
    const ids = stepsInScope([step]).map(({ id }) => id);
    const readers = [...sources.keys()].filter((to) => to > from && sources[to]?.some((id) => ids.includes(id)));
    return readers.length > 0 ? [{ from, readers, end: Math.max(...readers), lane: -1 }] : [];
  });
  // Short lines go inside long ones, which saves crossings.
  for (const span of spans.toSorted((a, b) => a.end - a.from - (b.end - b.from))) {
    const taken = spans.filter(({ from, end }) => from < span.end && span.from < end).map(({ lane }) => lane);
    while (taken.includes(span.lane)) span.lane++;
  }
  return spans.flatMap(({ from, readers, lane }) => readers.map((to) => ({ from, to, lane })));
}

function idsReadBy(step: PipelineStep): string[] {
  return [...referencesOf(step).map(({ stepId }) => stepId), ...(step.steps ?? []).flatMap(idsReadBy)];
}
