"use client";

import { useState } from "react";
import type { Version } from "@/components/editor/editor-state";
import { EditorContext } from "@/components/editor/use-editor";
import { appStorage } from "./app-storage";
import { createAppStore } from "./app-store";
import { AppBacktestPanel } from "./backtest/backtest-panel";
import { type HookEditorParts, HookEditorView } from "./hook-editor-view";
import { AppForms } from "./inspector/app-forms";
import type { LoadedPacks } from "./loaded-packs";
import { useAppStore } from "./use-app-editor";
import { useLinkedHook } from "./use-linked-hook";
import { useLoadedPacks } from "./use-loaded-packs";
import { useRecordedCalls } from "./use-recorded-calls";
import { useSavedApp } from "./use-saved-app";
import { useServerTools } from "./use-server-tools";

interface AppEditorProps {
  appId: string;
  stored: Version;
  /** The version that the app was made with, which is above 1 when a deleted app had its id. */
  firstVersion: number;
  /** The packs of the stored version. */
  packs: LoadedPacks;
}

const parts: HookEditorParts = {
  textLabel: "App YAML",
  settingsLabel: "Agents and tools",
  Settings: AppForms,
  Backtest: AppBacktestPanel,
};

export function AppEditor({ appId, stored, firstVersion, packs }: AppEditorProps) {
  const [storage] = useState(() => appStorage(appId, firstVersion));
  const [store] = useState(() => createAppStore(appId, stored, packs));
  useRecordedCalls(store);
  useLinkedHook(store);
  useServerTools(store);
  useSavedApp(store);
  return (
    <EditorContext value={store}>
      <PackLoader />
      <HookEditorView storage={storage} {...parts} />
    </EditorContext>
  );
}

/** A separate component, so that a keystroke renders only this again and not the whole editor. */
function PackLoader() {
  useLoadedPacks(useAppStore());
  return null;
}
