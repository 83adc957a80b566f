import { useStore } from "zustand";
import { requiredContext } from "@/components/ui/required-context";
import { type EditorState, type EditorStore, errorLineOf } from "./editor-state";

export const [EditorContext, useEditorStore] = requiredContext<EditorStore>("EditorContext");

/** Reads part of the editor's state. The selector must not build a new object, or every render causes another. */
export function useEditor<Selected>(selector: (state: EditorState) => Selected): Selected {
  return useStore(useEditorStore(), selector);
}

export function useErrorLine(): number | undefined {
  return useEditor(errorLineOf);
}
