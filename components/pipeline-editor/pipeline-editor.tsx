"use client";

import { useMemo, useState } from "react";
import { EditorContext } from "@/components/editor/use-editor";
import { usePipeline } from "@/components/pipelines/queries";
import type { StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { prettyPrinted } from "@/lib/core/spec/pipeline-graph/formats";
import { PipelineEditorView } from "./pipeline-editor-view";
import { savedPipelineStorage } from "./pipeline-storage";
import { createPipelineStore } from "./pipeline-store";

/** `publicUrl` is the address at which others reach this server. */
export function PipelineEditor({ initial, publicUrl }: { initial: StoredPipeline; publicUrl: string }) {
  const stored = usePipeline(initial);
  const storage = useMemo(() => savedPipelineStorage({ ...initial, name: stored.name }), [initial, stored.name]);
  const [store] = useState(() =>
    createPipelineStore(
      { version: initial.version, text: prettyPrinted(initial.text) },
      { isAgents: Boolean(initial.schedule?.agent) },
    ),
  );
  return (
    <EditorContext value={store}>
      <PipelineEditorView
        storage={storage}
        stored={stored}
        webhookUrl={`${publicUrl}/api/v1/pipelines/${initial.id}/inbound`}
      />
    </EditorContext>
  );
}
