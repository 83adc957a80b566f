"use client";

import { useState } from "react";
import type { Version } from "@/components/editor/editor-state";
import { EditorContext } from "@/components/editor/use-editor";
import { appStorage } from "./app-storage";
import { createAppStore } from "./app-store";
import { useLinkedHook } from "./use-linked-hook";
import { useRecordedCalls } from "./use-recorded-calls";
import { useSavedApp } from "./use-saved-app";
import { useServerTools } from "./use-server-tools";
import { Workbench } from "./workbench";

interface AppEditorProps {
  appId: string;
  stored: Version;
  /** The version that the app was made with, which is above 1 when a deleted app had its id. */
  firstVersion: number;
}

export function AppEditor({ appId, stored, firstVersion }: AppEditorProps) {
  const [storage] = useState(() => appStorage(appId, firstVersion));
  const [store] = useState(() => createAppStore(appId, stored));
  useRecordedCalls(store);
  useLinkedHook(store);
  useServerTools(store);
  useSavedApp(store);
  return (
    <EditorContext value={store}>
      <Workbench storage={storage} />
    </EditorContext>
  );
}
