"use client";

import type { ComponentProps, FormEvent } from "react";
import { Button } from "./button";
import { DialogFooter } from "./dialog";

interface ClientFormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  onSubmit(values: FormData): void;
}

/** A form that stays on the page when it is submitted, and passes its values to `onSubmit`. */
export function ClientForm({ onSubmit, ...props }: ClientFormProps) {
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    onSubmit(new FormData(event.currentTarget));
  }
  return <form {...props} onSubmit={submit} />;
}

interface DialogFormProps extends ClientFormProps {
  submitLabel: string;
  disabled?: boolean;
  loading: boolean;
}

/** A dialog's fields, with Cancel and the submit button below them. */
export function DialogForm({ submitLabel, disabled, loading, children, ...form }: DialogFormProps) {
  return (
    <ClientForm className="flex flex-col gap-4" {...form}>
      {children}
      <DialogFooter>
        <Button type="submit" variant="primary" disabled={disabled} loading={loading}>
          {submitLabel}
        </Button>
      </DialogFooter>
    </ClientForm>
  );
}
