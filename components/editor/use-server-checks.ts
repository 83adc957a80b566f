import { useEffect } from "react";
import type { DocumentStorage } from "./document-storage";
import { useEditor, useEditorStore } from "./use-editor";

const pauseMs = 700;

/** When typing pauses, asks the server for the problems that only it can find, such as a secret that isn't set. */
export function useServerChecks(storage: DocumentStorage): void {
  const store = useEditorStore();
  const text = useEditor((state) => (state.valid ? state.text : null));
  useEffect(() => {
    if (!text?.trim()) return;
    const timer = setTimeout(async () => {
      // Saving makes the same checks, and reports it if the server can't be reached.
      const checked = await storage.check(text).catch(() => undefined);
      if (checked?.ok) store.getState().report(text, checked.value);
    }, pauseMs);
    return () => clearTimeout(timer);
  }, [store, storage, text]);
}
