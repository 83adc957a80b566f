import { nodeSeenFrom } from "@/lib/core/events/run-outputs";
import type { RunState } from "@/lib/core/events/run-state";
import type { StepNode } from "@/lib/core/events/run-tree";
import { valueAt } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { referencesOf } from "@/lib/core/spec/pipeline/references";

/** The arguments with which a step asks for only a part. */
const asksForPart = /^(limit|offset|max_\w+)$/;

/**
 * Returns an error message if a step reads an earlier output that was truncated, since it would treat the part as the
 * whole. `within` limits the check to one key of the step, such as `if`.
 */
export function whyTruncated({ written, block }: StepNode, run: RunState, within?: string): string | undefined {
  const { outputs } = run.readableIn(block);
  const cut = referencesOf(written).find(({ stepId, field, path }) => {
    const output = outputs.get(stepId);
    if ((within && path[0] !== within) || valueAt(output, ["truncated"]) !== true) return false;
    const source = nodeSeenFrom(block, stepId);
    const canBeCut = ["string", "object"].includes(typeof valueAt(output, field));
    return source && canBeCut && !Object.keys(source.written.args ?? {}).some((key) => asksForPart.test(key));
  });
  return (
    cut &&
    `${cut.source} reads an output that was cut, at its tool's own limit or at the ` +
      `${formatBytes(limits.resultBytes)} that any result may take. Have the step ${cut.stepId} ask for less.`
  );
}
