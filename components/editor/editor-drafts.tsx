"use client";

import { useEffect, useMemo } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { DraftNotices } from "@/components/drafts/draft-notices";
import { useDraft } from "@/components/drafts/use-draft";
import type { UnappliedValue } from "@/lib/core/forms/unapplied-values";
import type { DocumentStorage } from "./document-storage";
import { unappliedValuesOf } from "./editor-state";
import { useEditor, useEditorStore } from "./use-editor";

const schema = z.object({
  text: z.string(),
  base: z.object({ version: z.int(), text: z.string() }),
  unapplied: z.array(z.custom<UnappliedValue>()).default([]),
  name: z.string().default(""),
});
type EditorDraft = z.infer<typeof schema>;

const restoredToast = "restored draft";

/** Keeps the editor's unsaved work in the browser, with the version that it is based on. */
export function EditorDrafts({ storage, noticeClassName }: { storage: DocumentStorage; noticeClassName: string }) {
  const store = useEditorStore();
  const opened = store.getInitialState();
  const text = useEditor((state) => state.text);
  const base = useEditor((state) => state.base);
  const unapplied = useEditor((state) => state.unapplied);
  const name = useEditor((state) => state.name);

  const unsaved = useMemo(() => {
    const draft = { text, base, name, unapplied: unappliedValuesOf({ text, unapplied, dialect: opened.dialect }) };
    // A new file may open with a starter's text and name, which don't count as unsaved changes.
    const isChanged = base.version === 0 ? text !== opened.text || name !== opened.name : text !== base.text;
    return isChanged || draft.unapplied.length > 0 ? draft : undefined;
  }, [text, base, unapplied, name, opened]);

  const isSaved = (draft: EditorDraft) => base.version > 0 && draft.text === base.text && draft.unapplied.length === 0;
  const isOfDeleted = (draft: EditorDraft) => draft.base.version < (storage.firstVersion ?? 0);

  function restore(draft: EditorDraft) {
    if (isSaved(draft)) return;
    const stored = store.getState().base;
    store.getState().restore(draft);
    function discard() {
      const { base, discardFor, write, setName } = store.getState();
      discardFor(base.version > stored.version ? base : stored);
      if (base.version > 0) return;
      write(opened.text);
      setName(opened.name);
    }
    toast("Restored your unsaved changes", { id: restoredToast, action: { label: "Discard", onClick: discard } });
  }

  // The toast lasts only while there is something to discard.
  const hasUnsaved = unsaved !== undefined;
  useEffect(() => (hasUnsaved ? () => void toast.dismiss(restoredToast) : undefined), [hasUnsaved]);

  const drafts = useDraft({
    id: storage.id,
    schema,
    unsaved,
    onRestore: restore,
    fits: (draft) => !isOfDeleted(draft),
  });
  return (
    <DraftNotices
      drafts={drafts}
      className={noticeClassName}
      isRedundant={(draft) =>
        isSaved(draft) || (draft.text === text && draft.name === name && draft.unapplied.length === 0)
      }
      originOf={(draft) => (isOfDeleted(draft) ? "a deleted app that had the same id" : undefined)}
    />
  );
}
