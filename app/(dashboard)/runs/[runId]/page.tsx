import { orNotFound, requireActor } from "@/app/page-guard";
import { RunScreen } from "@/components/runs/run-screen";
import { runOf } from "@/lib/services/pipelines/runs";

export const metadata = { title: "Run" };

export default async function RunPage({ params }: { params: Promise<{ runId: string }> }) {
  const { id } = await orNotFound(runOf(await requireActor(), (await params).runId));
  return <RunScreen key={id} runId={id} />;
}
