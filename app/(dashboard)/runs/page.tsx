import { requireActor } from "@/app/page-guard";
import { RunList } from "@/components/runs/run-list";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Runs" };

export default async function RunsPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader title="Runs" description="Each run of a pipeline, with the input and output of every step." />
      <RunList />
    </Page>
  );
}
