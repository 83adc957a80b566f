"use client";

import { useState } from "react";
import { toast } from "sonner";
import { pushFilesAction } from "@/app/actions/packs";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { appsKey } from "@/components/apps/queries";
import { useAction } from "@/components/data/use-action";
import { finishFields } from "@/components/editor/finish-fields";
import { PackNameFields, usePackName } from "@/components/packs/pack-name-fields";
import { DialogForm } from "@/components/ui/client-form";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { moveIntoPack } from "@/lib/core/spec/graph/pack-gestures";
import { hookEvents } from "@/lib/core/spec/hooks/events";
import { withDrafts } from "@/lib/core/spec/pack/pack-library";
import { counted } from "@/lib/core/text";

/** Makes a pack of some of the app's hooks, starting with `hookId`. The pack and the app are saved together. */
export function MoveToPackDialog({ hookId, onClose }: { hookId: string; onClose(): void }) {
  const store = useAppStore();
  const hooks = useAppEditor((state) => state.app.runtime.hooks);
  const valid = useAppEditor((state) => state.valid);
  const hasChanges = useAppEditor((state) => state.text !== state.base.text);
  const [chosen, setChosen] = useState([hookId]);
  const fields = usePackName();

  const push = useAction(pushFilesAction, {
    invalidates: [appsKey],
    onError: "inline",
    onSuccess({ saved: [pack, app] }, { files: [packFile, appFile] }) {
      if (!pack || !app || !packFile || !appFile) return;
      const { packs, setPacks, rebase, select } = store.getState();
      const made = { name: pack.name, version: pack.version, yaml: packFile.text };
      setPacks({ uses: [...packs.uses, pack.name], library: withDrafts(packs.library, [made]) });
      rebase({ version: app.version, text: appFile.text }, appFile.text);
      select(["runtime", "packs", store.getState().app.runtime.packs.length - 1]);
      toast.success(`Moved ${counted(chosen.length, "hook")} into ${pack.name}`);
      onClose();
    },
  });

  function submit() {
    if (!finishFields(store, "Not moved")) return;
    const { text, app, appId, base } = store.getState();
    const { packText, appText } = moveIntoPack({ text, app }, chosen, fields.value);
    push.mutate({
      files: [
        { kind: "pack", name: fields.value.name, text: packText, replaces: "none" },
        { kind: "app", name: appId, text: appText, replaces: base.version },
      ],
    });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Move into a new pack"
      description={`This saves the pack and the app together${hasChanges ? ", your unsaved changes included" : ""}.`}
    >
      <DialogForm
        onSubmit={submit}
        submitLabel={`Move ${counted(chosen.length, "hook")}`}
        disabled={!valid || !fields.isValid || chosen.length === 0}
        loading={push.isPending}
      >
        <PackNameFields {...fields} />
        <fieldset className="min-w-0 space-y-1.5">
          <legend className="font-medium">Hooks</legend>
          <div className="card max-h-48 divide-y overflow-y-auto">
            {hooks.map(({ id, on }) => (
              <label key={id} className="flex items-center gap-2.5 px-3 py-1.5 hover:bg-hover">
                <input
                  type="checkbox"
                  className="accent-accent"
                  checked={chosen.includes(id)}
                  onChange={({ target }) =>
                    setChosen(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
                  }
                />
                <span className="min-w-0 flex-1 truncate font-mono text-xs">{id}</span>
                <span className="text-muted text-xs">{hookEvents[on].title}</span>
              </label>
            ))}
          </div>
          <p className="text-muted text-xs">
            They get new ids, so their counts start again. At equal priority they run before the app's own hooks.
          </p>
        </fieldset>
        {!valid && <Notice tone="warning">The app's text has an error. Fix it first.</Notice>}
        {push.error && <Notice tone="danger">{push.error.message}</Notice>}
      </DialogForm>
    </Dialog>
  );
}
