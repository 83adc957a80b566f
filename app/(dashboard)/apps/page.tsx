import { Plus } from "lucide-react";
import Link from "next/link";
import { requireActor } from "@/app/page-guard";
import { AppList } from "@/components/apps/app-list";
import { ExampleCards } from "@/components/apps/example-cards";
import { ForAdmins } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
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
          <Button variant="primary" asChild>
            <Link href="/apps/new">
              <Plus /> New app
            </Link>
          </Button>
        </ForAdmins>
      </PageHeader>
      <AppList examples={<ExampleCards examples={await listExamples()} />} />
    </Page>
  );
}
