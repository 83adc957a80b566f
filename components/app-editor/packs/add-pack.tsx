"use client";

import { PackagePlus } from "lucide-react";
import { toast } from "sonner";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { loadPacks } from "@/components/app-editor/use-loaded-packs";
import { makeChange } from "@/components/editor/make-change";
import { SearchMenu } from "@/components/forms/search-menu";
import { usePacks } from "@/components/packs/queries";
import { Button } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { messageOf } from "@/lib/core/errors";
import { errorsFrom } from "@/lib/core/forms/file-text";
import { addPack, paramsWithoutDefault } from "@/lib/core/spec/graph/pack-gestures";
import { isBuiltInPack } from "@/lib/core/spec/pack/pack-library";
import { readPack } from "@/lib/core/spec/pack/read-pack";

/** Offers the packs that the app doesn't have yet. */
export function AddPack() {
  const store = useAppStore();
  const names = useAppEditor((state) => state.packs.library.names);
  const applied = useAppEditor((state) => state.app.packs);
  const summaries = usePacks({ limit: 200 }).data?.packs;
  const choices = (names ?? [])
    .filter((name) => !applied?.some((pack) => pack.name === name))
    .map((name) => ({
      value: name,
      label: name,
      description: summaries?.find((pack) => pack.name === name)?.description,
      group: isBuiltInPack(name) ? "Built in" : "Your packs",
    }));

  async function add(name: string) {
    const loaded = await loadPacks([...new Set([...store.getState().packs.uses, name])]);
    store.getState().setPacks(loaded);
    const current = loaded.library.texts.find((text) => text.name === name && !text.isPinned);
    const pack = current && readPack(current.yaml, { isStored: true }).pack;
    if (!pack) throw new Error("It has been deleted.");

    const { app, text, valid, dialect, check } = store.getState();
    const change = addPack(app, pack);
    const [error] = valid ? errorsFrom(text, change.edits, dialect, check) : [];
    if (error) throw new Error(error.message);
    const unset = paramsWithoutDefault(pack);
    if (makeChange(store, () => change) && unset.length > 0) toast(`Set ${unset.join(", ")} before you save.`);
  }

  const refuse = (name: string, error: unknown) =>
    toast.error(`${name} can't be added`, { description: <Message text={messageOf(error)} /> });

  return (
    <SearchMenu
      label="Search packs"
      choices={choices}
      onPick={(name) => add(name).catch((error) => refuse(name, error))}
      trigger={
        <Button>
          <PackagePlus /> Add pack
        </Button>
      }
    />
  );
}
