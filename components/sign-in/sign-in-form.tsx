"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { fetchJson } from "@/components/data/fetch-json";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Notice } from "@/components/ui/notice";

interface SignInFormProps {
  route: string;
  label: string;
  /** The page to open afterwards. */
  returnPath?: string;
  /** The page has another way to sign in, which most people use. */
  isSecondary?: boolean;
  children: ReactNode;
}

/** Sends its fields to a route that answers with the cookie, then opens the dashboard. */
export function SignInForm({ route, label, returnPath = "/", isSecondary, children }: SignInFormProps) {
  const send = useMutation({
    mutationFn: (form: FormData) =>
      fetchJson(route, { method: "POST", body: JSON.stringify(Object.fromEntries(form)) }),
    // A whole new page, so that nothing read for the last person stays in memory.
    onSuccess: () => location.replace(returnPath),
  });

  return (
    // Sent before its script has loaded, a form with no method would put the password in the address.
    <ClientForm method="post" onSubmit={(values) => send.mutate(values)} className="flex flex-col gap-4">
      {children}
      {send.error && <Notice tone="danger">{send.error.message}</Notice>}
      <Button type="submit" variant={isSecondary ? "secondary" : "primary"} loading={send.isPending || send.isSuccess}>
        {label}
      </Button>
    </ClientForm>
  );
}
