import { requireActor } from "@/app/page-guard";
import { Approvals, Notifications } from "@/components/inbox/inbox";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Inbox" };

export default async function InboxPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader title="Inbox" description="Calls that wait for your approval, and your notifications." />
      <Approvals />
      <Notifications />
    </Page>
  );
}
