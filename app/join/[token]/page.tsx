import { NewPasswordField } from "@/components/sign-in/new-password-field";
import { SignInCard } from "@/components/sign-in/sign-in-card";
import { SignInForm } from "@/components/sign-in/sign-in-form";
import { LinkButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { limits } from "@/lib/core/limits";
import { readPasswordLink } from "@/lib/services/accounts/password-links";

export const metadata = { title: "Choose a password" };

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const user = await readPasswordLink(token);
  if (!user) {
    return (
      <SignInCard title="This link no longer works">
        <p className="text-muted">
          A link works once, within {limits.passwordLinkDays} days. Sign in if you have chosen your password, or ask an
          admin for a new link.
        </p>
        <LinkButton href="/login">Sign in</LinkButton>
      </SignInCard>
    );
  }

  return (
    <SignInCard title={user.isInvitation ? "Join your team on Sluice" : "Choose a new password"}>
      <SignInForm route="/api/auth/join" label={user.isInvitation ? "Join" : "Save and sign in"}>
        <input type="hidden" name="token" value={token} />
        <Field label="Email">
          <Input type="email" autoComplete="username" readOnly value={user.email} />
        </Field>
        <NewPasswordField autoFocus />
      </SignInForm>
    </SignInCard>
  );
}
