import { notFound } from "next/navigation";
import { orNotFound, requireActor } from "@/app/page-guard";
import { PipelineVersion } from "@/components/pipelines/pipeline-version";
import { getPipeline, getPipelineVersion } from "@/lib/services/pipelines/pipelines";

export default async function PipelineVersionPage({ params }: { params: Promise<{ id: string; version: string }> }) {
  const actor = await requireActor();
  const { id, version } = await params;
  if (!/^\d{1,9}$/.test(version)) notFound();
  const [current, shown] = await orNotFound(
    Promise.all([getPipeline(actor, id), getPipelineVersion(actor, id, Number(version))]),
  );
  return <PipelineVersion {...shown} currentVersion={current.version} />;
}
