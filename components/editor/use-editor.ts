import { createContext, use } from "react";
import { useStore } from "zustand";
import { type EditorState, type EditorStore, errorLineOf } from "./editor-state";

export const EditorContext = createContext<EditorStore | null>(null);

export function useEditorStore(): EditorStore {
  const store = use(EditorContext);
  if (!store) throw new Error("This part of an editor must be inside an EditorContext.");
  return store;
}

/** Reads part of the editor's state. The selector must not build a new object, or every render causes another. */
export function useEditor<Selected>(selector: (state: EditorState) => Selected): Selected {
  return useStore(useEditorStore(), selector);
}

export function useErrorLine(): number | undefined {
  return useEditor(errorLineOf);
}
