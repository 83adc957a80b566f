import { requireActor } from "@/app/page-guard";
import { Account } from "@/components/settings/account";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { passwordStatusOf } from "@/lib/services/accounts/passwords";

export const metadata = { title: "Account" };

export default async function AccountPage() {
  const actor = await requireActor();
  const status = await passwordStatusOf(actor);
  if (status === "not_allowed") {
    return (
      <Section title="Your account">
        <Notice title={`You sign in as ${actor.email} by single sign-on`}>
          You have no password in Sluice. If you need one too, ask an admin for a link.
        </Notice>
      </Section>
    );
  }
  return <Account email={actor.email} hasPassword={status === "set"} />;
}
