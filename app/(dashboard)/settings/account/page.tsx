import { requireActor } from "@/app/page-guard";
import { Account } from "@/components/settings/account";
import { hasPassword } from "@/lib/services/accounts/passwords";

export const metadata = { title: "Account" };

export default async function AccountPage() {
  const actor = await requireActor();
  return <Account email={actor.email} hasPassword={await hasPassword(actor)} />;
}
