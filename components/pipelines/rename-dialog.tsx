"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, useState } from "react";
import { renamePipelineAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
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

  function submit(event: FormEvent) {
    event.preventDefault();
    rename.mutate({ id, name: typed });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Rename ${name}`}
      description="Its versions, schedule and runs stay. Scripts that call it by name will need the new name."
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field label="Name" error={rename.error?.message}>
          <Input value={typed} maxLength={200} autoComplete="off" onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <DialogFooter>
          <Button type="submit" variant="primary" disabled={!typed.trim()} loading={rename.isPending}>
            Rename
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
