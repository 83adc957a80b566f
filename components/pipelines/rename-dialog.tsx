"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { renamePipelineAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { DialogForm } from "@/components/ui/client-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { pipelinesKey } from "./queries";

export function RenameDialog({ id, name, onClose }: { id: string; name: string; onClose(): void }) {
  const router = useRouter();
  const [typed, setTyped] = useState(name);
  const rename = useAction(renamePipelineAction, {
    invalidates: [pipelinesKey],
    onError: "inline",
    onSuccess() {
      onClose();
      // The browser tab's title comes from the server.
      router.refresh();
    },
  });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Rename ${name}`}
      description="Its versions, schedule and runs stay. Scripts that call it by name will need the new name."
    >
      <DialogForm
        onSubmit={() => rename.mutate({ id, name: typed })}
        submitLabel="Rename"
        disabled={!typed.trim()}
        loading={rename.isPending}
      >
        <Field label="Name" error={rename.error?.message}>
          <Input value={typed} maxLength={200} autoComplete="off" onChange={({ target }) => setTyped(target.value)} />
        </Field>
      </DialogForm>
    </Dialog>
  );
}
