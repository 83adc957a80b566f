import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type Diagnostic, SluiceError } from "@/lib/core/errors";
import { findingsOf } from "@/lib/core/spec/checks/findings";
import { checkLiteralKeys } from "@/lib/core/spec/checks/literal-keys";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { readTree } from "@/lib/core/spec/reader/read-tree";
import { diagnosticsOf, hasError, type Problem } from "@/lib/core/spec/reader/report";
import { findKey, subtreeAt, type Tree, textOf } from "@/lib/core/spec/reader/tree";
import { validate } from "@/lib/core/spec/reader/validate";
import { checkInputs, checkWebhook } from "./check-inputs";
import { checkSteps, toolsForSteps } from "./check-steps";
import { checkTiming } from "./check-timing";
import { conformArgs } from "./conform-args";
import { isTimed } from "./due-times";
import { type Pipeline, pipelineDialect, pipelineSchema } from "./pipeline";

export interface PipelineOptions {
  /** The tools of the app that it runs in, or null when there is no app by its `appId`. */
  appTools?: ToolDeclaration[] | null;
  /** With `now` the pipeline must have no schedule, and with `later` it must have one. */
  runs?: "now" | "later";
  /** It was accepted when it was saved, so checks that have been added since are left out. */
  isStored?: boolean;
}

export interface ReadPipeline {
  /** Null when a diagnostic is an error. */
  pipeline: Pipeline | null;
  diagnostics: Diagnostic[];
}

/** Reads a pipeline from JSON or YAML. */
export function readPipeline(text: string, { appTools, runs, isStored }: PipelineOptions = {}): ReadPipeline {
  const source = parseSource(text);
  if (source.type === "malformed") return { pipeline: null, diagnostics: diagnosticsOf(text, source.problems) };

  const read = readTree(source, pipelineDialect);
  const canonical = { ...read, tree: conformArgs(read.tree, toolsForSteps(appIdIn(text), appTools ?? undefined)) };
  const pipeline = validate(pipelineSchema, canonical);
  if (pipeline) {
    const findings = findingsOf(canonical);
    checkSteps(pipeline, appTools ?? undefined, findings);
    checkInputs(pipeline, findings);
    checkWebhook(pipeline, findings);
    checkTiming(pipeline, findings, { isStored });
    checkLiteralKeys("pipeline", canonical.tree, findings);
    if (appTools === null) findings.error(["appId"], `There is no app ${quoted(pipeline.appId)}. See Apps.`);
    if (runs && isTimed(pipeline) !== (runs === "later")) findings.error([], wrongTiming[runs]);
  }

  const problems = canonical.reading.problems.map((problem) => withStepPrefix(problem, canonical.tree));
  return { pipeline: pipeline && !hasError(problems) ? pipeline : null, diagnostics: diagnosticsOf(text, problems) };
}

/** Returns the pipeline that `readPipeline` read, or throws an error that lists its first five errors. */
export function requirePipeline({ pipeline, diagnostics }: ReadPipeline): Pipeline {
  if (pipeline) return pipeline;
  const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
  throw new SluiceError("invalid", `The pipeline was refused. ${errors.slice(0, 5).join(" ")}`, diagnostics);
}

/** The app that a pipeline names, so that its tools can be looked up before it is read. */
export function appIdIn(text: string): string | undefined {
  const source = parseSource(text);
  return source.type === "parsed" ? textOf(findKey(source.tree, "appid")?.value) : undefined;
}

/** Whether the text is a pipeline file, as opposed to an app file. */
export function isPipelineText(text: string): boolean {
  const source = parseSource(text);
  const has = (key: string) => source.type === "parsed" && findKey(source.tree, key) !== undefined;
  return ["steps", "recurrence", "delayseconds", "runat"].some(has) && !["app", "agents"].some(has);
}

const wrongTiming = {
  now: "This runs it at once. For `delaySeconds`, `runAt` or `recurrence`, use schedule_tool_pipeline.",
  later: "Say when it runs, with `delaySeconds`, `runAt` or `recurrence`.",
};

/** Prefixes a problem with its step's id, since a pipeline that was sent as a tool's arguments has no line numbers. */
function withStepPrefix(problem: Problem, root: Tree): Problem {
  const { path } = problem;
  if (path[0] !== "steps" && path[0] !== "onFailure") return problem;
  let end = 2;
  while (path[end] === "steps" && typeof path[end + 1] === "number") end += 2;
  const index = path[end - 1];
  if (typeof index !== "number") return problem;
  const id = textOf(subtreeAt(root, [...path.slice(0, end), "id"]));
  return { ...problem, message: `Step ${id ? quoted(id) : index + 1}: ${problem.message}` };
}
