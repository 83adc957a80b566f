import { isSluiceError } from "@/lib/core/errors";
import { type JsonObject, mapStrings, type Path } from "@/lib/core/json";
import { placeholdersIn } from "@/lib/core/template/parse";
import { type PipelineStep, stepKindOf } from "./step";
import { pathsInCondition } from "./step-condition";

/** A path that a placeholder of a step, or its `if`, reads. */
export interface PathRead {
  /** Such as `["steps", "read", "text"]`. */
  reads: string[];
  /** The placeholder as written, or the path in an `if`. */
  source: string;
  /** Where it is in the step, such as `["args", "message"]`. */
  path: Path;
  /** Whether a missing value is allowed, because the placeholder has a `??` or the path is in an `if`. */
  hasFallback: boolean;
}

/** Each text of a step that is filled in when it runs, without those of the steps inside it. */
export function templatesOf(step: PipelineStep): { text: string; path: Path }[] {
  const found: { text: string; path: Path }[] = [];
  const { args = {}, template = "", items = [], message = "" } = step;
  const byKind = { tool: { args }, template: { template }, forEach: { items }, approval: { message }, parallel: {} };
  mapStrings(byKind[stepKindOf(step)] as JsonObject, (text, path) => {
    found.push({ text, path });
    return text;
  });
  return found;
}

export function pathsReadBy(step: PipelineStep): PathRead[] {
  const inPlaceholders = templatesOf(step).flatMap(({ text, path }) =>
    placeholdersIn(text).flatMap(({ source, terms }) =>
      terms.flatMap((term) =>
        term.type === "path" ? [{ reads: term.path, source, path, hasFallback: terms.length > 1 }] : [],
      ),
    ),
  );
  return [...pathsReadInCondition(step), ...inPlaceholders];
}

/** The paths that a step's `if` reads. An invalid expression gives none, and `checkStructure` reports it. */
function pathsReadInCondition(step: PipelineStep): PathRead[] {
  try {
    const paths = step.if === undefined ? [] : pathsInCondition(step.if);
    return paths.map((reads) => ({ reads, source: reads.join("."), path: ["if"], hasFallback: true }));
  } catch (error) {
    if (isSluiceError(error)) return [];
    throw error;
  }
}

/** What a step reads of other steps' outputs. */
export function referencesOf(step: PipelineStep) {
  return pathsReadBy(step).flatMap(({ reads: [root, stepId, ...field], source, path }) =>
    root === "steps" && stepId !== undefined ? [{ stepId, field, source, path }] : [],
  );
}
