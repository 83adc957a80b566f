"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { DocumentStorage } from "./document-storage";
import { hasUnsavedWork, type Version } from "./editor-state";
import { useEditor, useEditorStore } from "./use-editor";

const refetchInterval = 10_000;

interface NewerVersionProps {
  storage: DocumentStorage;
  /** While this editor saves, a newer version may be its own. */
  isSaving: boolean;
  onCompare(theirs: Version): void;
  className: string;
}

/** Reports a version that was saved elsewhere, and loads it into the editor if that loses no unsaved work. */
export function NewerVersion({ storage, isSaving, onCompare, className }: NewerVersionProps) {
  const store = useEditorStore();
  const queryKey = [...storage.queryKey, "editor", storage.id];
  const { data: current } = useQuery({ queryKey, queryFn: storage.current, refetchInterval });
  const version = useEditor(({ base }) => base.version);
  const canTake = useEditor(
    (state) => !hasUnsavedWork(state) || [state.text, state.base.text].some((text) => text === current?.text),
  );
  const newer = current && current.version > version && !isSaving ? current : undefined;
  const [taken, setTaken] = useState<number>();

  // Refreshes the rest of the page too, such as the version in its title.
  const client = useQueryClient();
  const newerNumber = newer?.version;
  useEffect(() => {
    if (newerNumber !== undefined) client.invalidateQueries({ queryKey: storage.queryKey });
  }, [client, storage.queryKey, newerNumber]);

  useEffect(() => {
    const state = store.getState();
    // Saving a pack gives its apps a version with the same text, which is no reason to disturb unsaved work.
    if (newer?.text === state.base.text) return state.rebase(newer);
    // A draft may have been restored since this was rendered.
    if (!newer || !canTake || (hasUnsavedWork(state) && state.text !== newer.text)) return;
    if (state.text !== newer.text) setTaken(newer.version);
    state.rebase(newer, newer.text);
  }, [store, newer, canTake]);

  if (newer && !canTake) {
    const compare = (
      <Button size="sm" onClick={() => onCompare(newer)}>
        Compare
      </Button>
    );
    return (
      <Notice tone="warning" className={className} action={compare}>
        {`A newer version, ${newer.version}, was saved elsewhere. Your unsaved changes are based on version ${version}.`}
      </Notice>
    );
  }
  if (taken !== version) return null;
  const dismiss = (
    <Button size="sm" variant="ghost" onClick={() => setTaken(undefined)}>
      Dismiss
    </Button>
  );
  return (
    <Notice className={className} action={dismiss}>
      {`A newer version, ${taken}, was saved and is now in the editor. Undo takes back only the changes made here.`}
    </Notice>
  );
}
