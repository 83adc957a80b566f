"use client";

import { KeyRound } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { saveCredentialAction } from "@/app/actions/credentials";
import { useAction } from "@/components/data/use-action";
import { credentialsKey } from "@/components/settings/credential-queries";
import { IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { asText, type Json } from "@/lib/core/json";
import { literalKeyIn, newCredentialName } from "@/lib/core/secrets/literal-keys";
import { type ControlProps, useForm } from "./form-context";
import { Labelled } from "./labelled";
import { usePendingField } from "./use-pending-field";

interface SecretControlProps extends ControlProps {
  /** The app whose credential the key becomes. Without one, the credential is the person's own. */
  appId?: string;
  /** The value to write when the box is empty. By default, the key is removed. */
  whenEmpty?: Json;
}

/**
 * A key, a token or a password. What is typed never reaches the file: when the box is left, it is stored as a
 * credential and the file gets `{{secret.NAME}}`. A placeholder is written unchanged.
 */
export function SecretControl({ appId, whenEmpty, ...props }: SecretControlProps) {
  const { field, path } = props;
  const form = useForm();
  const written = form.valueAt(path);
  const stored = asText(written ?? "");
  const [typed, setTyped] = useState<string>();
  const [lastKey, setLastKey] = useState<{ text: string; previous: Json | undefined }>();
  const storing = useAction(saveCredentialAction, {
    invalidates: [credentialsKey],
    onSuccess: ({ name }) => toast.success(`Stored as the credential ${name}`),
    onError({ message }, { name }) {
      toast.error(`The key was not stored. ${message}`);
      if (!lastKey || !stored.includes(name)) return;
      form.set(path, lastKey.previous);
      setTyped(lastKey.text);
    },
  });

  function write(text: string) {
    const literal = literalKeyIn(text, path);
    setTyped(undefined);
    if (!literal) return form.set(path, text === "" ? whenEmpty : text);
    // The placeholder is written at once, so that a save that follows straight away has it.
    const name = newCredentialName(path);
    setLastKey({ text, previous: written });
    storing.mutate({ name, scope: appId === undefined ? "per_user" : "per_app_shared", appId, apiKey: literal.key });
    form.set(path, `${literal.prefix}{{secret.${name}}}`);
  }

  const finish = () => (typed === undefined || typed === stored ? setTyped(undefined) : write(typed));
  usePendingField(
    typed !== undefined && { problem: `${field.title} isn't stored yet.`, finish, discard: () => setTyped(undefined) },
  );

  return (
    <Labelled {...props}>
      <div className="flex items-center gap-1">
        <Input
          value={typed ?? stored}
          placeholder="Paste it, or write {{secret.NAME}}"
          autoComplete="off"
          spellCheck={false}
          className="font-mono text-xs"
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === "Enter" && finish()}
          // Switching to another window, perhaps to copy the rest of the key, doesn't store it.
          onBlur={({ target }) => document.activeElement !== target && finish()}
        />
        {typed === undefined && literalKeyIn(stored, path) && (
          <IconButton icon={KeyRound} label="Store as a credential" onClick={() => write(stored)} />
        )}
      </div>
    </Labelled>
  );
}
