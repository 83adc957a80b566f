import { checkPipelineAction, editScheduleAction, savePipelineAction } from "@/app/actions/pipelines";
import { fetchJson } from "@/components/data/fetch-json";
import type { DocumentStorage } from "@/components/editor/document-storage";
import type { Version } from "@/components/editor/editor-state";
import { fetchPipeline, pipelinesKey } from "@/components/pipelines/queries";
import type { StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { isScheduleId } from "@/lib/core/ids";
import { formatOf, prettyPrinted } from "@/lib/core/spec/pipeline-graph/formats";

export function savedPipelineStorage({ id, name, version, text, schedule }: StoredPipeline): DocumentStorage {
  const storage = {
    id: `pipeline:${id}`,
    fileName: `${name}.${formatOf(text)}`,
    queryKey: pipelinesKey,
    current: () => fetchPipeline(id).then(({ version, text }) => ({ version, text: prettyPrinted(text) })),
  };
  if (isScheduleId(id)) {
    const check = (text: string) => checkPipelineAction({ text, runs: "later", appId: schedule?.agent?.appId });
    const save: DocumentStorage["save"] = async ({ text }) => {
      const edited = await editScheduleAction({ id, text });
      const checked = edited.ok ? await check(text) : edited;
      return checked.ok ? { ok: true, value: { version, diagnostics: checked.value } } : checked;
    };
    return { ...storage, save, check };
  }
  const versions = `/api/v1/pipelines/${id}/versions`;
  return {
    ...storage,
    history: {
      versions: (page) => fetchJson(`${versions}?page=${page}`),
      textOf: (version) =>
        fetchJson<{ text: string }>(`${versions}/${version}`).then(({ text }) => prettyPrinted(text)),
    },
    // The server accepts the id in place of the name, and the id doesn't change when the pipeline is renamed.
    save: ({ text, version }) => savePipelineAction({ name: id, text, replaces: version }),
    check: (text) => checkPipelineAction({ text }),
  };
}

export const unsaved: Version = { version: 0, text: "" };

interface NewPipeline {
  /** Each starter has a draft of its own. */
  starter: string;
  name(): string;
  onCreated(id: string): void;
}

export function newPipelineStorage({ starter, name, onCreated }: NewPipeline): DocumentStorage {
  return {
    id: `new-pipeline:${starter}`,
    fileName: "pipeline.yaml",
    queryKey: pipelinesKey,
    current: async () => unsaved,
    async save({ text }) {
      const saved = await savePipelineAction({ name: name(), text, replaces: "none" });
      if (saved.ok) onCreated(saved.value.id);
      return saved;
    },
    check: (text) => checkPipelineAction({ text }),
  };
}
