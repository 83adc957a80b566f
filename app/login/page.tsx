import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { SignInCard } from "@/components/sign-in/sign-in-card";
import { SignInForm } from "@/components/sign-in/sign-in-form";
import { Button } from "@/components/ui/button";
import { Code, CopyLine } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { limits } from "@/lib/core/limits";
import { returnPathOf } from "@/lib/core/return-path";
import { settings } from "@/lib/host/settings";
import { actorOfBrowser } from "@/lib/services/accounts/auth";
import { explainRefusal } from "@/lib/services/accounts/sso/refusals";

export const metadata = { title: "Sign in" };

type Query = { link?: string; next?: string; error?: string };

export default async function LoginPage({ searchParams }: { searchParams: Promise<Query> }) {
  const { link, next, error } = await searchParams;
  const { oidc, publicUrl } = settings();
  const returnPath = returnPathOf(next);
  if (await actorOfBrowser(await headers())) redirect(returnPath);
  return (
    <SignInCard title="Sign in to Sluice">
      {link === "spent" && (
        <Notice tone="warning" title="That link was used or has expired">
          A link works once, within {limits.loginLinkMinutes} minutes.
        </Notice>
      )}
      {oidc && error && <Notice tone="danger">{explainRefusal(error)}</Notice>}
      {oidc && (
        <>
          <Button asChild variant="primary">
            {/* The provider sends the browser back to the public address, so the attempt's cookie must be set there. */}
            <a href={`${publicUrl}/api/auth/sso?${new URLSearchParams({ next: returnPath })}`}>
              Continue with single sign-on
            </a>
          </Button>
          <div className="flex items-center gap-3 text-muted text-xs">
            <hr className="flex-1" />
            or with a password
            <hr className="flex-1" />
          </div>
        </>
      )}
      <SignInForm route="/api/auth/sign-in" label="Sign in" returnPath={returnPath} isSecondary={Boolean(oidc)}>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus={!oidc} />
        </Field>
        <Field label="Password" hint="Forgot it? Ask an admin for a reset link.">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </SignInForm>
      <div className="mt-1 flex flex-col gap-2 border-t pt-4">
        <p className="text-muted text-xs">
          Is this your server? Run this on it, then open the link that it prints. In a checkout, run{" "}
          <Code>node bin/sluice.js login</Code>.
        </p>
        <CopyLine text="sluice login" label="Copy the command" />
      </div>
    </SignInCard>
  );
}
