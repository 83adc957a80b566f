"use client";

import { useState } from "react";
import { toast } from "sonner";
import { setDefaultModelAction, testModelAction } from "@/app/actions/default-model";
import type { SavedModel } from "@/app/api/responses";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { findProvider, providers } from "@/lib/core/catalog/providers";
import { CredentialPicker } from "./credential-picker";

export const defaultModelKey = ["default-model"];

const blank: SavedModel = { provider: "", model: null, credential: null, baseUrl: null };
const providerOptions = [
  ...providers.map(({ id, name }) => ({ value: id, label: name })),
  { value: "custom", label: "Another OpenAI-compatible server" },
];

export function ModelForm({ saved }: { saved: SavedModel | null }) {
  const [form, setForm] = useState(saved ?? blank);
  const test = useAction(testModelAction, { onError: "inline" });
  const save = useAction(setDefaultModelAction, {
    invalidates: [defaultModelKey],
    onError: "inline",
    onSuccess(model) {
      setForm(model ?? blank);
      toast.success(model ? "Saved the default model" : "Removed the default model");
    },
  });
  const defaultUrl = findProvider(form.provider)?.baseUrl;
  const failure = (save.error ?? test.error)?.message ?? (test.data?.type === "failed" && test.data.message);
  const incomplete = !form.provider || !form.model;

  function change(fields: Partial<SavedModel>) {
    setForm({ ...form, ...fields });
    test.reset();
    save.reset();
  }

  return (
    <ClientForm
      className="card max-w-2xl"
      onSubmit={() => {
        test.reset();
        save.mutate(form);
      }}
    >
      <div className="grid grid-cols-1 gap-4 p-4 sm:grid-cols-2">
        <Field label="Provider">
          <Select
            placeholder="Pick a provider"
            value={form.provider}
            // One provider's key and address must not carry over to another.
            onValueChange={(provider) => change({ provider, credential: null, baseUrl: null })}
            options={providerOptions}
          />
        </Field>
        <Field label="Model">
          <Input
            placeholder="The provider's name for it"
            value={form.model ?? ""}
            onChange={({ target }) => change({ model: target.value })}
          />
        </Field>
        <Field label="Base URL" hint={baseUrlHint(form.provider)} className="sm:col-span-2">
          <Input
            placeholder={defaultUrl}
            value={form.baseUrl ?? ""}
            onChange={({ target }) => change({ baseUrl: target.value })}
          />
        </Field>
        <div className="space-y-4 sm:col-span-2">
          <CredentialPicker model={form} onPick={(credential) => change({ credential })} />
          {failure && <Notice tone="danger">{failure}</Notice>}
          {test.data?.type === "connected" && <Connected {...test.data} />}
        </div>
      </div>
      <div className="card-footer">
        {saved && (
          <Button variant="ghost" className="mr-auto" onClick={() => save.mutate(null)}>
            Remove
          </Button>
        )}
        <Button
          disabled={incomplete}
          loading={test.isPending}
          onClick={() => {
            save.reset();
            test.mutate(form);
          }}
        >
          Test connection
        </Button>
        <Button type="submit" variant="primary" disabled={incomplete} loading={save.isPending}>
          Save
        </Button>
      </div>
    </ClientForm>
  );
}

function baseUrlHint(provider: string): string | undefined {
  if (provider === "azure") return "The resource's endpoint, such as https://NAME.openai.azure.com.";
  return findProvider(provider) && "Leave it blank for the address saved with the key, or else the provider's own.";
}

function Connected(test: { model: string; baseUrl: string | null; ms: number; calledTool: boolean }) {
  const answered = `Connected. \`${test.model}\`${test.baseUrl ? ` at ${test.baseUrl}` : ""} answered in ${test.ms} ms`;
  if (test.calledTool) return <Notice tone="success">{`${answered} and called the test tool.`}</Notice>;
  return (
    <Notice tone="warning">
      {`${answered}, but did not call the test tool. A model that can't call tools can only chat, so choose another for apps that have tools.`}
    </Notice>
  );
}
