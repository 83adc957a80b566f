"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { sendTestAction } from "@/app/actions/contact";
import type { ActionResult } from "@/components/data/failure";
import { useAction } from "@/components/data/use-action";
import { AttachmentView } from "@/components/inbox/attachment-view";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { ContactTest } from "@/lib/core/contact";

/** Every query about contact details or providers starts with this key. */
export const contactKey = ["contact"];

type Values = Record<string, string>;

export type FormField = ComponentProps<"input"> & { name: string; label: string; hint?: ReactNode };

interface ContactFormProps {
  /** Finishes "Saved …", and names the form. */
  subject: string;
  fields: FormField[];
  saved: Values;
  onSave(values: Values): Promise<ActionResult<unknown>>;
  tests: { test: ContactTest; label: string; disabled?: boolean }[];
  notice?: ReactNode;
  /** A button at the far left. */
  aside?: ReactNode;
}

/** A form for contact details or a provider. A test message uses the saved settings, so it saves any change first. */
export function ContactForm({ subject, fields, saved, onSave, tests, notice, aside }: ContactFormProps) {
  const [edits, setEdits] = useState<Values>();
  const values = { ...saved, ...edits };
  const test = useAction(sendTestAction, { onError: "inline" });
  const save = useAction(onSave, { invalidates: [contactKey], onError: "inline" });
  const failure = save.error ?? test.error;

  function saveAnd(next: () => void) {
    test.reset();
    save.mutate(values, {
      onSuccess() {
        setEdits(undefined);
        toast.success(`Saved ${subject}`);
        next();
      },
    });
  }

  function change(name: string, value: string) {
    setEdits({ ...edits, [name]: value });
    test.reset();
    save.reset();
  }

  return (
    <ClientForm aria-label={subject} noValidate className="card max-w-2xl" onSubmit={() => saveAnd(() => {})}>
      <div className="grid gap-4 p-4 sm:grid-cols-2">
        {fields.map(({ name, label, hint, ...input }) => (
          <Field key={name} label={label} hint={hint}>
            <Input
              autoComplete="off"
              spellCheck={false}
              {...input}
              readOnly={save.isPending}
              value={values[name] ?? ""}
              onChange={({ target }) => change(name, target.value)}
            />
          </Field>
        ))}
        <div className="space-y-3 empty:hidden sm:col-span-2">
          {notice}
          {failure && <Notice tone="danger">{failure.message}</Notice>}
          {test.data && <Notice tone="success">{test.data.message}</Notice>}
          {test.data?.image && <AttachmentView attachment={test.data.image} />}
        </div>
      </div>
      <div className="card-footer">
        {aside}
        {tests.map(({ test: kind, label, disabled }) => (
          <Button
            key={kind}
            disabled={disabled && !edits}
            loading={test.isPending && test.variables === kind}
            onClick={() => (edits ? saveAnd(() => test.mutate(kind)) : test.mutate(kind))}
          >
            {label}
          </Button>
        ))}
        <Button type="submit" variant="primary" loading={save.isPending}>
          Save
        </Button>
      </div>
    </ClientForm>
  );
}
