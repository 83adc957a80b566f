"use client";

import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { useStore } from "zustand";
import { EditorContext } from "@/components/editor/use-editor";
import { Input } from "@/components/ui/input";
import { TitleBar } from "@/components/ui/title-bar";
import type { Starter } from "@/lib/core/spec/pipeline-graph/starters";
import { PipelineEditorView } from "./pipeline-editor-view";
import { newPipelineStorage, unsaved } from "./pipeline-storage";
import { createPipelineStore } from "./pipeline-store";

/** The editor before the first save, which makes the pipeline and starts its schedule. */
export function NewPipeline({ starter }: { starter?: Starter }) {
  const router = useRouter();
  const nameBox = useRef<HTMLInputElement>(null);
  const [store] = useState(() => createPipelineStore(unsaved, { unsaved: starter?.text, name: starter?.name }));
  const typedName = useStore(store, (state) => state.name);
  const [storage] = useState(() =>
    newPipelineStorage({
      starter: starter?.name ?? "",
      name() {
        const name = store.getState().name.trim() || store.getState().pipeline.name || "";
        if (!name) nameBox.current?.focus();
        return name;
      },
      onCreated: (id) => router.replace(`/pipelines/${id}`),
    }),
  );

  const title = (
    <>
      <h1 className="sr-only">New pipeline</h1>
      <Input
        ref={nameBox}
        aria-label="Pipeline name"
        placeholder="Name this pipeline"
        autoComplete="off"
        maxLength={200}
        value={typedName}
        onChange={({ target }) => store.getState().setName(target.value)}
        className="w-64 font-medium"
      />
    </>
  );
  return (
    <EditorContext value={store}>
      <TitleBar parent={{ href: "/pipelines", label: "Pipelines" }} title={title} />
      <PipelineEditorView storage={storage} />
    </EditorContext>
  );
}
