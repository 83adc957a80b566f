import { toast } from "sonner";
import { isSluiceError } from "@/lib/core/errors";
import type { GestureResult } from "@/lib/core/spec/graph/gesture-result";
import type { EditorStore } from "./editor-state";

/** Makes a gesture's edits and selects what it acted on, or says why not and returns false. */
export function makeChange(store: EditorStore, gesture: (text: string) => GestureResult): boolean {
  const { text, edit, select } = store.getState();
  try {
    const change = gesture(text);
    if (!edit(change.edits)) return false;
    select(change.select);
    return true;
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    toast.error(error.message);
    return false;
  }
}
