"use client";

import { CircleStop, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { deleteSessionAction, endSessionAction, renameSessionAction } from "@/app/actions/sessions";
import type { ChatSummary } from "@/app/api/responses";
import { WhatHappensToEntries } from "@/components/audit/keep-entries";
import { useAction } from "@/components/data/use-action";
import { inboxKey } from "@/components/inbox/queries";
import { Button } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/client-form";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { DropdownMenu, MenuItem, MenuSeparator } from "@/components/ui/dropdown-menu";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { chatsKey, sessionsKey, titleOf } from "./queries";

type DialogName = "rename" | "end" | "delete";

export function ChatMenu({ chat, onDeleted }: { chat: ChatSummary; onDeleted?(): void }) {
  const [question, ask] = useState<DialogName>();
  const close = () => ask(undefined);
  const dialog = (name: DialogName) => ({ open: question === name, onOpenChange: close });
  const rename = useAction(renameSessionAction, { invalidates: [sessionsKey], onSuccess: close, onError: "inline" });
  const end = useAction(endSessionAction, { invalidates: [sessionsKey] });
  const remove = useAction(deleteSessionAction, { invalidates: [chatsKey, inboxKey], onSuccess: onDeleted });

  const trigger = (
    <Button variant="ghost" size="icon" aria-label={`Actions for ${titleOf(chat)}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <DropdownMenu trigger={trigger}>
        <MenuItem onSelect={() => ask("rename")}>
          <Pencil /> Rename
        </MenuItem>
        <MenuItem disabled={chat.ended} onSelect={() => ask("end")}>
          <CircleStop /> End chat
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => ask("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </DropdownMenu>
      <Dialog title="Rename chat" {...dialog("rename")}>
        <DialogForm
          submitLabel="Rename"
          loading={rename.isPending}
          onSubmit={(values) => rename.mutate({ id: chat.id, name: String(values.get("name")) })}
        >
          <Field label="Name" error={rename.error?.message}>
            <Input name="name" required maxLength={200} autoComplete="off" defaultValue={chat.name} />
          </Field>
        </DialogForm>
      </Dialog>
      <Confirm
        {...dialog("end")}
        title={`End ${titleOf(chat)}?`}
        description="Its work stops, its session_end hooks run, and it takes no more messages. You can still read it."
        confirmLabel="End chat"
        variant="primary"
        onConfirm={() => end.mutate(chat.id)}
      />
      <Confirm
        {...dialog("delete")}
        title={`Delete ${titleOf(chat)}?`}
        description="The chat and its files are deleted permanently."
        confirmLabel="Delete chat"
        onConfirm={() => remove.mutate(chat.id)}
      >
        <WhatHappensToEntries />
      </Confirm>
    </>
  );
}
