import { useStore } from "zustand";
import { useEditorStore } from "@/components/editor/use-editor";
import type { PipelineEditorState, PipelineStore } from "./pipeline-store";

/** The pipeline editor's store. Use it only inside a `PipelineEditorView`. */
export function usePipelineStore(): PipelineStore {
  return useEditorStore() as PipelineStore;
}

/** Reads part of the editor's state. The selector must not build a new object, or every render causes another. */
export function usePipelineEditor<Selected>(selector: (state: PipelineEditorState) => Selected): Selected {
  return useStore(usePipelineStore(), selector);
}
