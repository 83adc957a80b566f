"use client";

import { useRouter } from "next/navigation";
import { useRef } from "react";
import { toast } from "sonner";
import { changePasswordAction } from "@/app/actions/team";
import { useAction } from "@/components/data/use-action";
import { NewPasswordField } from "@/components/sign-in/new-password-field";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";

export function Account({ email, hasPassword }: { email: string; hasPassword: boolean }) {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const change = useAction(changePasswordAction, {
    onError: "inline",
    onSuccess() {
      toast.success("Saved your password");
      form.current?.reset();
      router.refresh();
    },
  });

  function submit(typed: FormData) {
    change.mutate({ current: String(typed.get("current") ?? ""), password: String(typed.get("password")) });
  }

  return (
    <Section
      title="Your password"
      description={
        hasPassword
          ? "Changing it signs you out of every other browser. Your API tokens keep working."
          : "Set one to sign in without a link from the server's terminal."
      }
    >
      <ClientForm ref={form} method="post" onSubmit={submit} className="card max-w-2xl">
        <div className="flex max-w-sm flex-col gap-4 p-4">
          <Field label="Email">
            <Input type="email" autoComplete="username" readOnly value={email} />
          </Field>
          {hasPassword && (
            <Field label="Current password">
              <Input name="current" type="password" autoComplete="current-password" required />
            </Field>
          )}
          <NewPasswordField />
          {change.error && <Notice tone="danger">{change.error.message}</Notice>}
        </div>
        <div className="card-footer">
          <Button type="submit" variant="primary" loading={change.isPending}>
            {hasPassword ? "Change password" : "Set password"}
          </Button>
        </div>
      </ClientForm>
    </Section>
  );
}
