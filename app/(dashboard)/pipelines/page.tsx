import { requireActor } from "@/app/page-guard";
import { PipelineLists } from "@/components/pipelines/pipeline-lists";
import { NewLink } from "@/components/ui/new-link";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Pipelines" };

export default async function PipelinesPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader title="Pipelines" description="Steps that run by hand, on a schedule, on a webhook or from a hook.">
        <NewLink noun="pipeline" />
      </PageHeader>
      <PipelineLists />
    </Page>
  );
}
