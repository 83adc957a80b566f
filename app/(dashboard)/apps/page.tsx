import { requireActor } from "@/app/page-guard";
import { AppList } from "@/components/apps/app-list";
import { ExampleCards } from "@/components/apps/example-cards";
import { ForAdmins } from "@/components/shell/viewer";
import { NewLink } from "@/components/ui/new-link";
import { Page, PageHeader } from "@/components/ui/page-header";
import { listExamples } from "@/lib/services/apps/examples";

export const metadata = { title: "Apps" };

export default async function AppsPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader
        title="Apps"
        description="An app is one YAML file: its agents, their tools, and the hooks around them."
      >
        <ForAdmins>
          <NewLink noun="app" />
        </ForAdmins>
      </PageHeader>
      <AppList examples={<ExampleCards examples={await listExamples()} />} />
    </Page>
  );
}
