import { isSluiceError } from "@/lib/core/errors";
import { nodeSeenFrom } from "@/lib/core/events/run-outputs";
import type { RunState } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import type { JsonObject } from "@/lib/core/json";
import { referencesOf } from "@/lib/core/spec/pipeline/references";
import { type OutputLookup, renderTemplate } from "@/lib/core/template/render-step";

/** A step's placeholders could not be filled in. It fails that step, and not the whole run's work as other errors do. */
export class UnfilledError extends Error {}

/** Renders part of a step with the values that the step can read. */
export function fillIn<Filled extends { missing: string[] }>(
  node: StepNode,
  run: RunState,
  render: (outputs: OutputLookup, values: JsonObject) => Filled,
): Filled {
  const { outputs, values } = run.readableIn(node.block);
  try {
    const filled = render(outputs, values);
    if (filled.missing.length === 0) return filled;
    throw new UnfilledError(whyMissing([...new Set(filled.missing)], node));
  } catch (error) {
    throw isSluiceError(error) ? new UnfilledError(error.message) : error;
  }
}

export function filledText(template: string | undefined, node: StepNode, run: RunState): string {
  return fillIn(node, run, (outputs, values) => renderTemplate(template ?? "", outputs, values)).text;
}

function whyMissing(missing: string[], { written, block }: StepNode): string {
  const read = referencesOf(written).filter(({ source }) => missing.includes(source));
  const absent = read.map(({ stepId }) => nodeSeenFrom(block, stepId)?.state).find((state) => state?.skipped);
  const advice = absent
    ? `The step ${absent.id} was skipped. Give a fallback, as in {{steps.${absent.id}.FIELD ?? 'none'}}.`
    : `Check the path against ${read.length > 0 ? "that step's output" : "the run's values"}.`;
  return `There is no value at ${missing.slice(0, 5).join(", ")}. ${advice}`;
}
