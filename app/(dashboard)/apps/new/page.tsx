import { requireAdminActor } from "@/app/page-guard";
import { NewApp } from "@/components/apps/new-app";
import { Page, PageHeader } from "@/components/ui/page-header";
import { listExamples } from "@/lib/services/apps/examples";

export const metadata = { title: "New app" };

export default async function NewAppPage() {
  await requireAdminActor();
  return (
    <Page>
      <PageHeader title="New app" />
      <NewApp examples={await listExamples()} />
    </Page>
  );
}
