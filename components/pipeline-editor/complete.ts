import type { Completions } from "@/components/editor/monaco/mount-monaco";
import { stepTools } from "@/lib/core/catalog/pipelines";
import { lineStart } from "@/lib/core/spec/edit/lines";
import { idCharacter, type Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { conditionPathOf } from "@/lib/core/spec/pipeline-graph/follow-renames";
import { stepNameOf } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { sourcesAt } from "@/lib/core/spec/pipeline-graph/step-sources";
import type { PipelineEditorState } from "./pipeline-store";

type Known = Pick<PipelineEditorState, "pipeline" | "appTools" | "samples">;

const pathAtEnd = new RegExp(`(?:${idCharacter}|[.])*$`, "u");
const idLine = new RegExp(String.raw`\bid"?: *["']?(${idCharacter}+)`, "gu");

/**
 * Completions for a pipeline's text: tool names after `toolName`, and the fields that a step can read after `{{` and in
 * an `if`. It matches lines rather than parsing, since half-typed text is often invalid.
 */
export function completePipeline({ pipeline, appTools, samples }: Known, text: string, offset: number) {
  const line = text.slice(lineStart(text, offset), offset).slice(-400);
  const typed = pathAtEnd.exec(line)?.[0].length ?? 0;
  const lead = line.slice(0, line.length - typed).trimEnd();
  const isInPlaceholder = /\{\{(?:[^{}]*\?\?)?$/.test(lead);
  let items: Completions["items"] = [];

  if (isInPlaceholder || /^[\s-]*"?if"?:/.test(lead)) {
    const placed = stepAbove(pipeline, text.slice(0, offset));
    items = (placed ? sourcesAt(pipeline, placed, samples) : []).map(({ path, type, description }) => ({
      label: isInPlaceholder ? path : conditionPathOf(path),
      detail: type,
      documentation: description,
    }));
  } else if (/\btoolName"?: *["']?$/.test(lead)) {
    items = [...stepTools, ...appTools].map((tool) => ({ label: stepNameOf(tool), documentation: tool.description }));
  }
  return { typed, items };
}

/** The step whose id is the last in the text. Two loops may each have a step of that id, so they are counted. */
function stepAbove(pipeline: Pipeline, text: string): PlacedStep | undefined {
  const all = placedSteps(pipeline);
  const ids = [...text.matchAll(idLine)].map(([, id]) => id).filter((id) => all.some(({ step }) => step.id === id));
  const named = all.filter(({ step }) => step.id === ids.at(-1));
  return named[ids.filter((id) => id === ids.at(-1)).length - 1] ?? named.at(-1);
}
