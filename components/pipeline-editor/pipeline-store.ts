import { replaceEqualDeep } from "@tanstack/react-query";
import { createStore } from "zustand";
import { type DocumentKind, type EditorState, editorState, type Version } from "@/components/editor/editor-state";
import { everyTool } from "@/lib/core/catalog/modules";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type Pipeline, pipelineDialect } from "@/lib/core/spec/pipeline/pipeline";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { noSamples, type Samples } from "@/lib/core/spec/pipeline-graph/step-samples";
import { withoutStepPrefix } from "@/lib/core/spec/pipeline-graph/wording";

interface PipelineModel {
  /** From the last text that had the structure of a pipeline. It may still have errors. */
  pipeline: Pipeline;
}

export interface PipelineEditorState extends EditorState, PipelineModel {
  /** The tools of the app that the pipeline runs in. */
  appTools: ToolDeclaration[];
  /** Example values for the forms, from the latest run and from steps that were tried since. */
  samples: Samples;
}

/**
 * A pipeline that runs as an agent has that agent's tools. Only the server knows them, so any tool is accepted here.
 */
function pipelineKind(isAgents: boolean): DocumentKind<PipelineModel> {
  return {
    dialect: pipelineDialect,
    read(text, lastGood) {
      const read = readPipeline(text, { appTools: isAgents ? everyTool : undefined });
      const pipeline = read.pipeline ?? readUnchecked(text);
      const model = pipeline ? { pipeline: replaceEqualDeep(lastGood.pipeline, pipeline) } : null;
      return { model, diagnostics: text.trim() === "" ? [] : read.diagnostics.map(withoutStepPrefix) };
    },
  };
}

/** `unsaved` is a text to open with in place of the stored one, as a starter is, and `name` is that starter's. */
export function createPipelineStore(base: Version, { isAgents = false, unsaved = base.text, name = "" } = {}) {
  const opened = { ...base, text: unsaved };
  return createStore<PipelineEditorState>((set, get) => {
    const editor = editorState<PipelineModel>(
      pipelineKind(isAgents),
      opened,
      { pipeline: { steps: [] } },
      { get, set },
    );
    return {
      ...editor,
      base,
      name,
      appTools: [],
      samples: noSamples,
      report: (text, diagnostics) => editor.report(text, diagnostics.map(withoutStepPrefix)),
    };
  });
}

export type PipelineStore = ReturnType<typeof createPipelineStore>;
