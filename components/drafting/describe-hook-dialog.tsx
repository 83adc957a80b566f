"use client";

import { useMutation } from "@tanstack/react-query";
import { BookOpen, Package } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useOpenDraft } from "@/components/app-editor/proposed/use-open-draft";
import { useApps } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";
import { LinkButton } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/client-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import type { MatchingDraft } from "@/lib/core/drafting/from-words/matching-draft";
import type { ProposedDraft } from "@/lib/core/drafting/proposed-draft";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { useHookRequest } from "./use-hook-request";

const close = () => useHookRequest.setState({ isOpen: false });

/** Asks what a hook should do, and opens the model's draft of it in the editor. `describeHook` shows it. */
export function DescribeHookDialog() {
  return (
    <Dialog
      open={useHookRequest(({ isOpen }) => isOpen)}
      onOpenChange={close}
      title="Describe a hook"
      description="The default model writes it with tests, and you review the draft before anything is saved."
      className="max-w-lg"
    >
      <RequestForm />
    </Dialog>
  );
}

function RequestForm() {
  const { appId: chosen, request } = useHookRequest();
  const apps = useApps({ limit: 200 }).data?.apps;
  const appId = chosen ?? apps?.[0]?.appId;
  const openDraft = useOpenDraft();
  const asking = useRef<AbortController>(undefined);
  useEffect(() => () => asking.current?.abort(), []);

  function post<Body>(route: string) {
    const { signal } = asking.current ?? {};
    const init = { method: "POST", headers: { "content-type": "application/json" }, signal };
    return fetchJson<Body>(`/api/v1/apps/${appId}/${route}`, { ...init, body: JSON.stringify({ request }) });
  }
  function open(draft: ProposedDraft) {
    useHookRequest.setState({ isOpen: false, request: "" });
    openDraft(draft);
  }

  const matches = useMutation({ mutationFn: () => post<{ drafts: MatchingDraft[] }>("matching-drafts") });
  const draft = useMutation({ mutationFn: () => post<ProposedDraft>("draft") });
  function submit() {
    asking.current?.abort();
    asking.current = new AbortController();
    matches.reset();
    draft.mutate(undefined, { onSuccess: open, onError: () => matches.mutate() });
  }

  if (apps?.length === 0) return <Notice>A hook belongs to an app. Make one under Apps first.</Notice>;
  return (
    <DialogForm onSubmit={submit} submitLabel="Draft it" disabled={!appId || !request.trim()} loading={draft.isPending}>
      <Field label="What should happen?">
        <Textarea
          rows={3}
          value={request}
          readOnly={draft.isPending}
          maxLength={limits.draftRequestLength}
          placeholder="Ask before anything touches the migrations folder"
          onChange={({ target }) => useHookRequest.setState({ request: target.value })}
          onKeyDown={submitOnEnter}
        />
      </Field>
      <Field label="App" hint="The model sees its tools and some recent calls, with secrets redacted.">
        <Select
          value={appId}
          disabled={draft.isPending}
          onValueChange={(appId) => {
            useHookRequest.setState({ appId });
            draft.reset();
            matches.reset();
          }}
          options={apps?.map(({ appId, name }) => ({ value: appId, label: name, description: appId })) ?? []}
        />
      </Field>
      {draft.isPending && <Notice>The model is writing the hook, and Sluice is testing it.</Notice>}
      {draft.error && <Failure error={draft.error} />}
      {matches.data && <Matches drafts={matches.data.drafts} onPick={open} />}
    </DialogForm>
  );
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.querySelector<HTMLButtonElement>("[type=submit]")?.click();
}

function Failure({ error }: { error: Error }) {
  if (!isSluiceError(error) || error.code !== "not_set_up") return <Notice tone="danger">{error.message}</Notice>;
  const settings = (
    <LinkButton size="sm" href="/settings/model" onClick={close}>
      Set a model
    </LinkButton>
  );
  // The message's later lines name the matches, which the page lists below.
  return (
    <Notice tone="warning" action={settings}>
      {error.message.split("\n")[0]}
    </Notice>
  );
}

function Matches({ drafts, onPick }: { drafts: MatchingDraft[]; onPick(draft: ProposedDraft): void }) {
  if (drafts.length === 0) return <p className="text-muted">No recipe or pack matches those words.</p>;
  return (
    <section aria-label="Recipes and packs" className="space-y-1.5">
      <h3 className="font-medium">These match your words, and need no model</h3>
      <div className="card divide-y overflow-hidden">
        {drafts.map((draft) => (
          <button
            key={draft.title}
            type="button"
            onClick={() => onPick(draft)}
            className="flex w-full items-start gap-2.5 px-3 py-2 text-left hover:bg-hover"
          >
            {draft.kind === "pack" ? (
              <Package className="mt-0.5 text-muted" />
            ) : (
              <BookOpen className="mt-0.5 text-muted" />
            )}
            <span className="min-w-0">
              <span className="block truncate font-medium">{draft.title}</span>
              <span className="line-clamp-2 text-muted text-xs">{draft.description}</span>
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}
