"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { findProvider } from "@/lib/core/catalog/providers";
import { CredentialForm } from "./credential-form";
import { useCredentials } from "./credential-queries";

/** The option for naming no credential. It can't clash with a credential's name, which never has a space. */
const automatic = "by provider";

interface CredentialPickerProps {
  model: { provider: string; credential: string | null; baseUrl: string | null };
  onPick(name: string | null): void;
}

/** Picks the default model's key from those that everyone may use, or adds one without leaving the form. */
export function CredentialPicker({ model, onPick }: CredentialPickerProps) {
  const [adding, setAdding] = useState(false);
  const forEveryone = useCredentials().data?.credentials.filter(({ scope }) => scope === "system_wide") ?? [];
  const names = new Set([...forEveryone.map(({ name }) => name), ...(model.credential ? [model.credential] : [])]);
  const options = [
    { value: automatic, label: "The one saved for this provider, if any" },
    ...[...names].map((name) => ({ value: name, label: name })),
  ];
  const suggested = {
    name: `${model.provider.toUpperCase()}_API_KEY`,
    provider: findProvider(model.provider)?.id,
    baseUrl: model.baseUrl,
  };

  return (
    <div className="flex items-end gap-2">
      <Field label="Key" className="min-w-0 flex-1">
        <Select
          value={model.credential ?? automatic}
          onValueChange={(name) => onPick(name === automatic ? null : name)}
          options={options}
        />
      </Field>
      <Dialog
        title="Add a key"
        open={adding}
        onOpenChange={setAdding}
        trigger={
          <Button disabled={!model.provider}>
            <Plus /> Add a key
          </Button>
        }
      >
        <CredentialForm
          initial={suggested}
          onSaved={(name) => {
            setAdding(false);
            onPick(name);
          }}
        />
      </Dialog>
    </div>
  );
}
