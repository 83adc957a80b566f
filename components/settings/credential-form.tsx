"use client";

import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { saveCredentialAction } from "@/app/actions/credentials";
import type { Credential } from "@/app/api/responses";
import { useApps } from "@/components/apps/queries";
import { useAction } from "@/components/data/use-action";
import { ForAdmins, useAllowed, useIsAdmin } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { providers } from "@/lib/core/catalog/providers";
import { credentialsKey, type Scope, scopes, useCredentials } from "./credential-queries";

const noProvider = "none";
const providerOptions = [
  { value: noProvider, label: "None" },
  ...providers.map(({ id, name }) => ({ value: id, label: name })),
];
const scopeOptions = (Object.keys(scopes) as Scope[]).map((value) => ({ value, ...scopes[value] }));

export function CredentialForm({ initial, onSaved }: { initial: Partial<Credential>; onSaved(name: string): void }) {
  const isAdmin = useIsAdmin();
  const [name, setName] = useState(initial.name ?? "");
  const [key, setKey] = useState("");
  const [scope, setScope] = useState(initial.scope ?? (isAdmin ? "system_wide" : "per_user"));
  const [pickedApp, setPickedApp] = useState(initial.appId ?? "");
  const [provider, setProvider] = useState(initial.provider ?? noProvider);
  const [baseUrl, setBaseUrl] = useState(initial.baseUrl ?? "");
  const apps = useApps({ limit: 200 }).data?.apps ?? [];
  const save = useAction(saveCredentialAction, {
    invalidates: [credentialsKey],
    onError: "inline",
    onSuccess(saved) {
      toast.success(`Saved ${saved.name}`);
      onSaved(saved.name);
    },
  });

  const appId = (scopes[scope].forApp && pickedApp) || undefined;
  const replaces = useCredentials().data?.credentials.some(
    (each) => each.name === name.trim() && each.scope === scope && (each.appId || undefined) === appId,
  );

  function submit(event: FormEvent) {
    event.preventDefault();
    // React passes the event up through a dialog's portal, to any form that the dialog was opened from.
    event.stopPropagation();
    save.mutate({ name, apiKey: key, scope, appId, provider: provider === noProvider ? null : provider, baseUrl });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Name" hint={replaces && "Saving replaces the value that has this name."}>
        <Input
          required
          readOnly={Boolean(initial.id)}
          className="font-mono"
          placeholder="OPENAI_API_KEY"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Field label="Value" hint="Stored encrypted, and never shown again.">
        <Input
          required
          autoFocus={Boolean(initial.name)}
          type="password"
          autoComplete="new-password"
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
      </Field>
      <Field label="Who may use it">
        <Select
          disabled={Boolean(initial.id)}
          value={scope}
          onValueChange={setScope}
          options={useAllowed(scopeOptions)}
        />
      </Field>
      {scopes[scope].forApp && (
        <Field label="App">
          <Select
            disabled={Boolean(initial.id)}
            placeholder="Pick an app"
            value={pickedApp}
            onValueChange={setPickedApp}
            options={apps.map((app) => ({ value: app.appId, label: app.name }))}
          />
        </Field>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Model provider" hint="If this is a model's key.">
          <Select value={provider} onValueChange={setProvider} options={providerOptions} />
        </Field>
        <ForAdmins>
          <Field label="Base URL" hint="If it isn't the provider's own.">
            <Input type="url" value={baseUrl} onChange={({ target }) => setBaseUrl(target.value)} />
          </Field>
        </ForAdmins>
      </div>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
      <DialogFooter>
        <Button type="submit" variant="primary" loading={save.isPending}>
          {replaces ? "Replace value" : "Save credential"}
        </Button>
      </DialogFooter>
    </form>
  );
}
