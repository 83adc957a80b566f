import { useStore } from "zustand";
import { useEditorStore } from "@/components/editor/use-editor";
import type { PipelineEditorState, PipelineStore } from "./pipeline-store";

/** For the parts inside a `PipelineEditorView`, whose editor is always a pipeline's. */
export function usePipelineStore(): PipelineStore {
  return useEditorStore() as PipelineStore;
}

/** Renders again only when what is selected changes, so a selector must not build a new object. */
export function usePipelineEditor<Selected>(selector: (state: PipelineEditorState) => Selected): Selected {
  return useStore(usePipelineStore(), selector);
}
