import { PipelineEditor } from "@/components/pipeline-editor/pipeline-editor";
import { settings } from "@/lib/host/settings";
import { type PipelinePageProps, pipelineOfPage } from "./pipeline-of-page";

export default async function PipelineEditorPage(props: PipelinePageProps) {
  const pipeline = await pipelineOfPage(props);
  return <PipelineEditor key={pipeline.id} initial={pipeline} publicUrl={settings().publicUrl} />;
}
