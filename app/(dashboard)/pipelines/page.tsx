import { Plus } from "lucide-react";
import { requireActor } from "@/app/page-guard";
import { PipelineLists } from "@/components/pipelines/pipeline-lists";
import { LinkButton } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Pipelines" };

export default async function PipelinesPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader title="Pipelines" description="Steps that run by hand, on a schedule, on a webhook or from a hook.">
        <LinkButton variant="primary" href="/pipelines/new">
          <Plus /> New pipeline
        </LinkButton>
      </PageHeader>
      <PipelineLists />
    </Page>
  );
}
