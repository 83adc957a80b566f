import { useStore } from "zustand";
import { useEditorStore } from "@/components/editor/use-editor";
import type { AppEditorState, AppStore } from "./app-store";

/** The app editor's store, for event handlers that read the current state with `getState()`. */
export function useAppStore(): AppStore {
  return useEditorStore() as AppStore;
}

/** Reads part of the app editor's state. The selector must not build a new object, or every render causes another. */
export function useAppEditor<Selected>(selector: (state: AppEditorState) => Selected): Selected {
  return useStore(useAppStore(), selector);
}
