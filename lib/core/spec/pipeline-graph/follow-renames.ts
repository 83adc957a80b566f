import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import type { PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { templatesOf } from "@/lib/core/spec/pipeline/references";
import { type PlacedStep, stepsInScope } from "@/lib/core/spec/pipeline/step-tree";
import { parsePath, parseTemplate, placeholdersIn } from "@/lib/core/template/parse";

/** Applies a rename to the segments of a path that a step reads. The number of segments stays the same. */
type Rename = (reads: string[], reader: PlacedStep) => string[];

/** The edits that put new names into the placeholders and conditions of these steps, and change nothing else. */
export function followRenames(readers: PlacedStep[], rename: Rename): Edit[] {
  return readers.flatMap((reader) => {
    const { step, at } = reader;
    const renamed = (reads: string[]) => rename(reads, reader);
    const texts = templatesOf(step).map(({ text, path }) => ({ text, path, value: inTemplate(text, renamed) }));
    if (step.if !== undefined) texts.push({ text: step.if, path: ["if"], value: inCondition(step.if, renamed) });
    return texts
      .filter(({ text, value }) => text !== value)
      .map(({ path, value }): Edit => ({ type: "set", path: [...at, ...path], value }));
  });
}

function inTemplate(text: string, rename: (reads: string[]) => string[]): string {
  const inPath = (written: string) => {
    const names = rename(parsePath(written)).values();
    return written.replace(/[^.[\]]+/g, (name) => names.next().value ?? name);
  };
  const inPlaceholder = (source: string) =>
    source.replace(/('[^']*'|"[^"]*")|[^\s{}?]+/g, (term, quoted) => quoted ?? inPath(term));
  return parseTemplate(text)
    .map((part) => (typeof part === "string" ? part : inPlaceholder(part.source)))
    .join("");
}

const word = String.raw`[\p{L}\p{M}\p{N}_]+`;
const quotedText = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const accessor = String.raw`\.(${word})|\[\s*(?:["']([^"']*)["']|(-?\d+))\s*\]`;
const textOrPath = new RegExp(`(${quotedText})|(${word})((?:${accessor})+)`, "gu");
const accessors = new RegExp(accessor, "gu");

function inCondition(text: string, rename: (reads: string[]) => string[]): string {
  return text.replace(textOrPath, (whole, quoted: string | undefined, root: string, rest: string) => {
    if (quoted) return whole;
    const written = [...rest.matchAll(accessors)].map(([source, ...keys]) => ({ source, key: keys.join("") }));
    const [, ...names] = rename([root, ...written.map(({ key }) => key)]);
    return root + written.map(({ source, key }, at) => (names[at] === key ? source : accessorOf(names[at]))).join("");
  });
}

function accessorOf(key = ""): string {
  if (/^\d+$/.test(key)) return `[${key}]`;
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(key) ? `.${key}` : `["${key}"]`;
}

/** Formats a path for an `if` expression, where a dash means subtraction: `steps["my-step"].text`. */
export function conditionPathOf(path: string): string {
  const [root = "", ...keys] = parsePath(path);
  return root + keys.map(accessorOf).join("");
}

/** The step that `steps.ID` means to this reader: a loop that it is in, or a step before it. */
export function stepNamed(id: string | undefined, { groups, earlier }: PlacedStep): PipelineStep | undefined {
  const loop = groups.find((group) => group.type === "forEach" && group.id === id);
  return loop ?? earlier.find(({ step }) => step.id === id)?.step;
}

/** The path that a loop takes its list from, where its `items` is a placeholder. */
export function itemsPathOf({ items }: PipelineStep): string[] | undefined {
  const term = typeof items === "string" ? placeholdersIn(items)[0]?.terms[0] : undefined;
  return term?.type === "path" ? term.path : undefined;
}

/** Renames steps wherever a path names one: `steps.ID`, `steps.GROUP.ID` and `steps.LOOP.results[0].ID`. */
export function withStepIds(ids: Map<PipelineStep, string>): Rename {
  function from(step: PipelineStep | undefined, path: string[]): string[] {
    if (!step) return path;
    const [name = "", ...rest] = path;
    const skipped = step.type === "forEach" ? 2 : 0;
    const holdsSteps = step.type === "parallel" || (step.type === "forEach" && rest[0] === "results");
    const inner = holdsSteps ? stepsInScope(step.steps ?? []).find(({ id }) => id === rest[skipped]) : undefined;
    return [ids.get(step) ?? name, ...rest.slice(0, skipped), ...from(inner, rest.slice(skipped))];
  }

  return (reads, reader) => {
    const [root = "", ...path] = reads;
    if (root === "steps") return [root, ...from(stepNamed(path[0], reader), path)];
    // In a loop over another loop's results, the fields of `item` are step ids.
    const loop = root === "item" ? reader.groups.findLast(({ type }) => type === "forEach") : undefined;
    const [source, ...list] = (loop && itemsPathOf(loop)) ?? [];
    if (source !== "steps") return reads;
    return [root, ...from(stepNamed(list[0], reader), [...list, "0", ...path]).slice(list.length + 1)];
  };
}
