import { useRef, useState } from "react";
import { toast } from "sonner";
import { useAction } from "@/components/data/use-action";
import { Message } from "@/components/ui/code";
import { messageOf } from "@/lib/core/errors";
import type { DocumentStorage } from "./document-storage";
import type { Version } from "./editor-state";
import { finishFields } from "./finish-fields";
import { useEditorStore } from "./use-editor";

/** Saves the editor's text. `conflict` is a newer version that the person has to decide about first. */
export function useSaving(storage: DocumentStorage) {
  const store = useEditorStore();
  const [conflict, setConflict] = useState<Version>();
  const lastSave = useRef<Promise<unknown>>(Promise.resolve());

  const { mutateAsync, isPending } = useAction(storage.save, {
    invalidates: [storage.queryKey],
    onSuccess({ version, diagnostics }, { text }) {
      store.getState().rebase({ version, text });
      store.getState().report(text, diagnostics);
    },
    onError({ code, message, diagnostics }, { text }) {
      if (diagnostics) store.getState().report(text, diagnostics);
      if (code !== "stale") return void toast.error(<Message text={message} />, { id: "not saved" });
      storage.current().then(
        (current) => resolveStale(text, current),
        (error) => toast.error(messageOf(error), { id: "not saved" }),
      );
    },
  });

  function resolveStale(text: string, current: Version): void {
    const { base, rebase } = store.getState();
    // If the server has this text already, an earlier save succeeded and its response was lost.
    if (current.text === text) rebase(current);
    // A version that left the text as it was, as one from a pack's save does, has nothing to conflict with.
    else if (current.text === base.text && current.version >= base.version) save(current);
    else setConflict(current);
  }

  /** A save waits for the one before it, so that it replaces the version which that one made. */
  function save(over?: Version): void {
    if (!finishFields(store, "Not saved")) return;
    const { text } = store.getState();
    lastSave.current = Promise.allSettled([
      lastSave.current.then(() => {
        const { base } = store.getState();
        const replaced = over && over.version > base.version ? over : base;
        if (text !== replaced.text) return mutateAsync({ text, version: replaced.version });
      }),
    ]);
  }

  return { save, isSaving: isPending, conflict, setConflict };
}
