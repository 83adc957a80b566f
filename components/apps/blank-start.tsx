"use client";

import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { z } from "zod";
import { createBlankAppAction } from "@/app/actions/apps";
import { useAction } from "@/components/data/use-action";
import { DraftNotices } from "@/components/drafts/draft-notices";
import { useDraft } from "@/components/drafts/use-draft";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { appsKey } from "./queries";

const schema = z.object({ name: z.string() });

/** Makes an app from a name alone, and opens its empty canvas. */
export function BlankStart() {
  const router = useRouter();
  const [name, setName] = useState("");
  const create = useAction(createBlankAppAction, {
    invalidates: [appsKey],
    onError: "inline",
    onSuccess: ({ appId }) => router.push(`/apps/${appId}`),
  });
  const isBusy = create.isPending || create.isSuccess;
  const unsaved = useMemo(() => (name && !create.isSuccess ? { name } : undefined), [name, create.isSuccess]);
  const drafts = useDraft({ id: "new-app-name", schema, unsaved, onRestore: (draft) => setName(draft.name) });

  function submit() {
    if (!isBusy) create.mutate(name);
  }

  return (
    <>
      <ClientForm onSubmit={submit} className="flex flex-wrap gap-2">
        <Input
          aria-label="App name"
          placeholder="Name your app"
          autoComplete="off"
          maxLength={200}
          className="w-auto max-w-sm flex-1 basis-48"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" variant="primary" disabled={!name.trim()} loading={isBusy}>
          Start blank <ArrowRight />
        </Button>
      </ClientForm>
      {create.error && <Notice tone="danger">{create.error.message}</Notice>}
      <DraftNotices drafts={drafts} isRedundant={(draft) => draft.name === name} />
    </>
  );
}
