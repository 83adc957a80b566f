"use client";

import { useState } from "react";
import { useStore } from "zustand";
import { checkPackDraftAction, savePackAction } from "@/app/actions/packs";
import type { StoredPack } from "@/app/api/responses";
import { yamlReaders } from "@/components/app-editor/app-storage";
import { type AppModel, createHookStore, modelOf } from "@/components/app-editor/app-store";
import { HookEditorView } from "@/components/app-editor/hook-editor-view";
import { noPacks } from "@/components/app-editor/loaded-packs";
import { useLinkedHook } from "@/components/app-editor/use-linked-hook";
import { appsKey } from "@/components/apps/queries";
import type { DocumentStorage } from "@/components/editor/document-storage";
import type { DocumentKind } from "@/components/editor/editor-state";
import { EditorContext } from "@/components/editor/use-editor";
import { useIsAdmin } from "@/components/shell/viewer";
import { packDialect } from "@/lib/core/spec/pack/pack-dialect";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { PackBacktestPanel, PackSaveReview } from "./pack-backtest";
import { PackHeader } from "./pack-header";
import { PackSettings } from "./pack-settings";
import { packPath, usePack } from "./queries";

const packKind: DocumentKind<AppModel> = {
  dialect: packDialect,
  read(text, lastGood) {
    const { pack, diagnostics } = readPack(text);
    return { model: pack && { ...modelOf(pack.app, lastGood), isRequiredPack: pack.required }, diagnostics };
  },
};

function packStorage({ name, firstVersion }: StoredPack): DocumentStorage {
  return {
    id: `pack:${name}`,
    fileName: `${name.replace("/", "-")}.yaml`,
    firstVersion,
    // A save gives the pack's apps new versions too.
    queryKey: appsKey,
    ...yamlReaders(packPath(name)),
    save: ({ text, version }) => savePackAction({ name, yaml: text, replaces: version }),
    check: (yaml) => checkPackDraftAction({ name, yaml }),
  };
}

function whyReadOnly({ isBuiltIn }: StoredPack, isAdmin: boolean): string | undefined {
  if (!isAdmin) return "Only admins edit packs.";
  return isBuiltIn ? "A built-in pack can't be changed. Set its parameters in an app, or copy it." : undefined;
}

/** The app editor, on a pack. `initial` is what the server rendered. */
export function PackEditor({ initial }: { initial: StoredPack }) {
  const { name, version, yaml } = initial;
  const pack = usePack(name).data ?? initial;
  const readOnlyReason = whyReadOnly(initial, useIsAdmin());
  const [storage] = useState(() => packStorage(initial));
  const [store] = useState(() =>
    createHookStore(packKind, "pack", { version, text: yaml }, noPacks, { packName: name, readOnlyReason }),
  );
  useLinkedHook(store);
  const becomesRequired = useStore(store, (state) => state.isRequiredPack);

  return (
    <EditorContext value={store}>
      <PackHeader pack={pack} />
      <HookEditorView
        storage={storage}
        textLabel="Pack YAML"
        settingsLabel="Settings"
        Settings={PackSettings}
        Backtest={readOnlyReason ? undefined : PackBacktestPanel}
        SaveReview={pack.apps.length > 0 || becomesRequired ? PackSaveReview : undefined}
      />
    </EditorContext>
  );
}
