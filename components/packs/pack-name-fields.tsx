"use client";

import { useState } from "react";
import { Message } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { packFileSchema } from "@/lib/core/spec/pack/pack";

/** The state of `PackNameFields`. `value` is what was typed, normalized: "House rules" becomes `house-rules`. */
export function usePackName(initial = { name: "", description: "" }) {
  const [typed, setTyped] = useState(initial);
  const name = typed.name.trim().toLowerCase().replace(/\s+/g, "-");
  const problem = packFileSchema.shape.pack.shape.name.safeParse(name).error?.issues[0]?.message;
  return { typed, setTyped, value: { name, description: typed.description.trim() }, problem, isValid: !problem };
}

export function PackNameFields({ typed, setTyped, value: { name }, problem }: ReturnType<typeof usePackName>) {
  return (
    <>
      <Field
        label="Name"
        hint={
          <Message
            text={name ? `Apps list it as \`${name}\`. It can't be changed later.` : "Apps list the pack by this name."}
          />
        }
        error={name && problem && <Message text={problem} />}
      >
        <Input
          autoFocus
          autoComplete="off"
          maxLength={100}
          placeholder="house-rules"
          value={typed.name}
          onChange={({ target }) => setTyped({ ...typed, name: target.value })}
        />
      </Field>
      <Field label="Description">
        <Input
          autoComplete="off"
          value={typed.description}
          onChange={({ target }) => setTyped({ ...typed, description: target.value })}
        />
      </Field>
    </>
  );
}
