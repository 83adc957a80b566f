"use client";

import { z } from "zod";
import { useAppStore } from "@/components/app-editor/use-app-editor";
import { useJson } from "@/components/data/use-json";
import type { VersionSummary } from "@/components/editor/document-storage";
import { scrollIntoView } from "@/components/editor/inspector-pane";
import { makeChange } from "@/components/editor/make-change";
import { SelectControl } from "@/components/forms/choice-controls";
import { Control } from "@/components/forms/control";
import { useForm } from "@/components/forms/form-context";
import { packLink, packPath, packsKey } from "@/components/packs/queries";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { NodeIcon } from "@/components/ui/node-kind";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { itemField } from "@/lib/core/forms/form-fields";
import { removePack } from "@/lib/core/spec/graph/pack-gestures";
import type { PlacedPack } from "@/lib/core/spec/graph/placed-packs";
import { exceptionsSchema } from "@/lib/core/spec/pack/pack-use";
import { PackHookList } from "./pack-hook-list";
import { PackParameters } from "./pack-parameters";

/** The inspector's form for a pack: its hooks, and how this app uses it. */
export function PackUseForm({ placed, locked }: { placed: PlacedPack; locked: boolean }) {
  const store = useAppStore();
  const form = useForm();
  const { pack, path } = placed;
  return (
    <fieldset disabled={locked} className="flex min-w-0 flex-col gap-4 p-4">
      <div className="space-y-1">
        <h2 ref={scrollIntoView} className="flex h-6 scroll-mt-4 items-center gap-1.5 pr-6 font-medium text-base">
          <NodeIcon kind="pack" /> <span className="truncate">{pack.name}</span>
        </h2>
        <p className="wrap-anywhere text-muted text-xs">
          {pack.description}{" "}
          <Link href={packLink(pack.name)} className="link">
            Open the pack
          </Link>
        </p>
      </div>
      {pack.required && (
        <Notice>This pack is required. It applies to every app, and none can switch it off or change it.</Notice>
      )}
      <PackHookList placed={placed} />
      {!pack.required && (
        <>
          <PackParameters placed={placed} />
          <Control field={exceptionsField} path={[...path, "exceptions"]} />
          <Field
            label="Watch mode"
            hint="Its hooks record what they would have done, and do nothing."
            className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-0.5 [&>p]:col-span-2"
          >
            <Switch
              checked={pack.mode === "watch"}
              onCheckedChange={(isOn) => form.set([...path, "mode"], isOn ? "watch" : undefined)}
            />
          </Field>
          <VersionControl placed={placed} />
          <Button
            className="self-start"
            onClick={() => makeChange(store, () => removePack(store.getState().app, placed))}
          >
            Remove from this app
          </Button>
        </>
      )}
    </fieldset>
  );
}

const exceptionsField = {
  ...itemField(exceptionsSchema, "Exceptions"),
  description: exceptionsSchema.meta()?.description ?? "",
  required: false,
};

const versionField = {
  ...itemField(z.string(), "Version"),
  description: "An app that follows the pack changes with each save of it. A pinned version stays as it is.",
};

function VersionControl({ placed: { pack, path } }: { placed: PlacedPack }) {
  const { name } = pack;
  const { data } = useJson<{ versions: VersionSummary[] }>(packsKey, `${packPath(name)}/versions?limit=200`);
  const pins = data?.versions.map(({ version }) => ({ value: `${name}@${version}`, label: `Pin version ${version}` }));
  const choices = [{ value: name, label: "Follow the latest" }, ...(pins ?? [])];
  return <SelectControl field={versionField} path={[...path, "use"]} choices={choices} />;
}
