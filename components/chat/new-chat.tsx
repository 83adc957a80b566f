"use client";

import { MessageSquarePlus, SlidersHorizontal } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { createSessionAction } from "@/app/actions/sessions";
import { useAction } from "@/components/data/use-action";
import { useJson } from "@/components/data/use-json";
import { ForAdmins } from "@/components/shell/viewer";
import { Button, IconButton } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/client-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { sessionsKey } from "./queries";

/**
 * A split button. The left part starts a chat at once, and the right part opens the options. They also open if the app
 * needs a working directory.
 */
export function NewChatButton({ appId }: { appId: string }) {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const create = useAction(createSessionAction, {
    invalidates: [sessionsKey],
    onSuccess: ({ id }) => router.push(`/sessions/${id}`),
    onError(error) {
      if (asking) return;
      if (error.code === "invalid") setAsking(true);
      else toast.error(error.message);
    },
  });
  const starting = create.isPending || create.isSuccess;

  function setOpen(open: boolean) {
    create.reset();
    setAsking(open);
  }

  return (
    <div className="flex gap-px">
      <Button variant="primary" className="rounded-r-none" loading={starting} onClick={() => create.mutate({ appId })}>
        <MessageSquarePlus /> New chat
      </Button>
      <IconButton
        label="Chat options"
        variant="primary"
        className="size-8 rounded-l-none"
        onClick={() => setOpen(true)}
      >
        <SlidersHorizontal className="size-3.5" />
      </IconButton>
      <Dialog title="New chat" open={asking} onOpenChange={setOpen}>
        <Options
          error={create.error?.message}
          starting={starting}
          onStart={(options) => create.mutate({ appId, ...options })}
        />
      </Dialog>
    </div>
  );
}

interface OptionsProps {
  error: string | undefined;
  starting: boolean;
  onStart(options: { name?: string; model?: string; workdir?: string }): void;
}

function Options({ error, starting, onStart }: OptionsProps) {
  const [choice, setChoice] = useState("app");
  const choices = useJson<{ models: { value: string; label: string }[] }>(sessionsKey, "/api/v1/sessions/models");
  const options = [
    { value: "app", label: "The app's own" },
    ...(choices.data?.models ?? []),
    { value: "other", label: "Another model…" },
  ];

  return (
    <DialogForm
      submitLabel="Start chat"
      loading={starting}
      onSubmit={(form) => {
        const typed = (name: string) => String(form.get(name) ?? "").trim() || undefined;
        const model = choice === "app" ? undefined : (typed("model") ?? choice);
        onStart({ name: typed("name"), workdir: typed("workdir"), model });
      }}
    >
      {error && <Notice tone="warning">{error}</Notice>}
      <Field label="Name" hint="Optional. You can change it later.">
        <Input name="name" maxLength={200} autoComplete="off" />
      </Field>
      <Field label="Model" error={choices.error?.message}>
        <Select value={choice} onValueChange={setChoice} options={options} />
      </Field>
      {choice === "other" && (
        <Field label="Provider and model" hint="Its key comes from Settings.">
          <Input
            name="model"
            required
            pattern="\s*\S+/\S+\s*"
            placeholder="deepseek/deepseek-chat"
            className="font-mono"
          />
        </Field>
      )}
      <ForAdmins>
        <Field
          label="Working directory"
          hint="A folder on the server, such as a repository. Left empty, the app decides."
        >
          <Input name="workdir" placeholder="/srv/projects/site" spellCheck={false} className="font-mono" />
        </Field>
      </ForAdmins>
    </DialogForm>
  );
}
