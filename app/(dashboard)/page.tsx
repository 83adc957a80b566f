import { requireActor } from "@/app/page-guard";
import { KeepEntriesOffer } from "@/components/audit/keep-entries";
import { FirstSteps } from "@/components/overview/first-steps";
import { Overview } from "@/components/overview/overview";
import { Welcome } from "@/components/overview/welcome";
import { Page } from "@/components/ui/page-header";
import { listApps } from "@/lib/services/apps/apps";
import { firstExample, guardExample, listExamples } from "@/lib/services/apps/examples";
import { readGuide } from "@/lib/services/settings/first-steps";

export const metadata = { title: "Overview" };

export default async function OverviewPage() {
  const actor = await requireActor();
  const [{ apps }, examples, guide] = await Promise.all([
    listApps(actor, { search: "", page: 1, limit: 1 }),
    listExamples(),
    readGuide(actor),
  ]);
  const Home = apps.length === 0 ? Welcome : Overview;
  return (
    <Page className="gap-8">
      <Home examples={examples}>
        <KeepEntriesOffer />
        <FirstSteps rendered={guide} exampleId={firstExample} guardExampleId={guardExample} />
      </Home>
    </Page>
  );
}
