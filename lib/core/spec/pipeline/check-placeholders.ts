import type { z } from "zod";
import type { Findings } from "@/lib/core/spec/checks/findings";
import { advice, nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { lateBoundRoots } from "@/lib/core/template/late-bound";
import { parseTemplate } from "@/lib/core/template/parse";
import type { Inputs } from "./inputs";
import { type PathRead, pathsReadBy, templatesOf } from "./references";
import type { PipelineStep } from "./step";
import type { PlacedStep } from "./step-tree";

export interface PlaceholderScope {
  inputs: Inputs | undefined;
  all: PlacedStep[];
  /** The shape of a step's output, where that is known. */
  outputOf(step: PipelineStep): z.ZodType | undefined;
}

type Problem = { note: "error" | "warn"; text: string } | undefined;

const error = (text: string): Problem => ({ note: "error", text });
const warn = (text: string): Problem => ({ note: "warn", text });

/** Checks each path that a step's placeholders and its `if` read. */
export function checkPlaceholders(placed: PlacedStep, around: PlaceholderScope, findings: Findings): void {
  const { step, at } = placed;
  for (const read of pathsReadBy(step)) {
    const { source, path } = read;
    const problem = problemWith(read, placed, around);
    if (problem) findings[problem.note]([...at, ...path], `${quoted(source)} ${problem.text}`, { text: source });
  }
  for (const { text, path } of templatesOf(step)) {
    const source = nearMissIn(text);
    if (source === undefined) continue;
    const message = `${quoted(source)} isn't filled in. A placeholder holds only a path, as in \`{{steps.ID.FIELD}}\`.`;
    findings.warn([...at, ...path], message, { text: source });
  }
}

/** Finds text that looks like a placeholder but isn't valid as one, such as `{{steps.a.text | upper}}`. */
function nearMissIn(text: string): string | undefined {
  const plain = parseTemplate(text).filter((part) => typeof part === "string");
  return /\{\{\s{0,20}(?:(?:steps|inputs|item)\.|(?:item|index) )[^{}\n]{0,80}\}{0,2}/.exec(plain.join("\n"))?.[0];
}

function problemWith(read: PathRead, placed: PlacedStep, around: PlaceholderScope): Problem {
  const [root = "", name] = read.reads;
  const { inputs } = around;
  const isInLoop = placed.groups.some(({ type }) => type === "forEach");
  // An unavailable root is a warning in a placeholder, which stays as text, and an error in an `if`, which can't hold.
  const unknown = (why: string) =>
    read.path[0] === "if" ? error(`has no value, since ${why}.`) : warn(`isn't filled in, since ${why}.`);
  switch (root) {
    case "steps":
      return problemWithStep(read, placed, around);
    case "inputs":
      if (!inputs) return unknown("this pipeline declares no `inputs`");
      if (name === undefined || Object.hasOwn(inputs, name)) return undefined;
      return error(`names no input. ${advice(name, Object.keys(inputs))}`);
    case "item":
    case "index":
      return isInLoop ? undefined : unknown("this step is not inside a `forEach`");
    case "error":
      if (!placed.isOnFailure) return unknown("this step is not among the `onFailure` steps");
      if (name === undefined || ["step", "message"].includes(name)) return undefined;
      return error(`reads a field that \`error\` doesn't have. ${advice(name, ["step", "message"])}`);
  }
  if (lateBoundRoots.includes(root)) return error("works only in an app file. A pipeline reads only its own steps.");
  const meant = nearest(root, [...(isInLoop ? ["item", "index"] : []), ...(inputs ? ["inputs"] : []), "steps"]);
  return meant
    ? error(`reads nothing. Did you mean ${quoted(meant)}?`)
    : warn("isn't filled in, since a pipeline reads only its steps, its inputs and a loop's item.");
}

function problemWithStep(read: PathRead, placed: PlacedStep, around: PlaceholderScope): Problem {
  const [, id = "", ...path] = read.reads;
  const source = placed.earlier.find(({ step }) => step.id === id);
  if (!source) return problemWithUnreadable(id, path[0], placed, around);
  const unknown = unknownField(around.outputOf(source.step), path);
  if (unknown) return warn(`reads a field that ${quoted(id)} doesn't give. ${advice(unknown.field, unknown.known)}`);
  if (!source.mayBeSkipped || read.hasFallback) return undefined;
  return warn(`reads the step ${quoted(id)}, which may be skipped. Add a fallback, as in \`?? 'none'\`.`);
}

function problemWithUnreadable(id: string, field: string | undefined, placed: PlacedStep, { all }: PlaceholderScope) {
  const { groups, earlier } = placed;
  if (groups.some((group) => group.id === id && group.type === "forEach")) {
    if (field === "item" || field === "index") return undefined;
    return error(`reads the loop that this step is in, which gives only \`item\` and \`index\` until it has ended.`);
  }
  const other = all.find(({ step }) => step.id === id);
  if (!other)
    return error(
      `names no step. ${advice(
        id,
        earlier.map(({ step }) => step.id),
      )}`,
    );
  const loop = other.groups.find((group) => group.type === "forEach" && !groups.includes(group));
  if (loop) return error(`reads a step inside a loop. Read it as \`steps.${loop.id}.results[0].${id}\`.`);
  const isBeside =
    other !== placed && other.groups.some((group) => group.type === "parallel" && groups.includes(group));
  return isBeside
    ? error(`reads the step ${quoted(id)}, which runs at the same time. Move this one after the \`parallel\`.`)
    : error(`reads the step ${quoted(id)}, which has not run by then. A step can read only those before it.`);
}

/**
 * Finds a field that the output doesn't declare. It checks the first segment, and the second if the first is `data`.
 */
function unknownField(output: z.core.$ZodType | undefined, [field, ...rest]: string[]) {
  const shape = output && shapeOf(output);
  if (field === undefined || shape?.type !== "object" || shape.rest) return undefined;
  if (!shape.keys.includes(field)) return { field, known: shape.keys };
  const data = field === "data" ? shape.fields.get(field) : undefined;
  const inner = data && shapeOf(data.schema);
  const [next] = rest;
  const isUnknown =
    next !== undefined && inner?.type === "object" && inner.keys.length > 0 && !inner.keys.includes(next);
  return isUnknown ? { field: next, known: inner.keys } : undefined;
}
