import { useEffect, useState } from "react";
import { toast } from "sonner";
import { runPipelineAction, runScheduleAction, runTextAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { finishFields } from "@/components/editor/finish-fields";
import { isScheduleId, runFilterOf, type StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { runsKey, useLatestRunId, useRun } from "@/components/runs/queries";
import { usePipelineStore } from "./use-pipeline-editor";

/** Runs what is in the editor, saved or not. The latest run's outputs become the samples that the forms show. */
export function useTrialRun(stored: StoredPipeline | undefined, onStarted: () => void) {
  const store = usePipelineStore();
  const [startedId, setStartedId] = useState<string>();
  const latestId = useLatestRunId(stored && runFilterOf(stored));
  const run = useRun(startedId ?? latestId).data;

  useEffect(() => {
    const succeeded = run?.steps.filter(({ status }) => status === "succeeded") ?? [];
    const outputs = succeeded.map(({ id, output }) => [id, output] as const);
    store.setState((state) => ({ outputs: new Map([...state.outputs, ...outputs]) }));
  }, [store, run]);

  async function startRun(text: string) {
    const isSaved = stored && text === store.getState().base.text;
    if (isSaved) return (isScheduleId(stored.id) ? runScheduleAction : runPipelineAction)(stored.id);
    if (!stored?.schedule?.agent) return runTextAction(text);
    const message = "This schedule runs as its agent, so only its saved text can run. Save it first.";
    return { ok: false, error: { code: "invalid", message } } as const;
  }

  const starting = useAction(startRun, {
    invalidates: [runsKey],
    onSuccess({ runId }) {
      setStartedId(runId);
      onStarted();
    },
    onError({ message, diagnostics }, text) {
      if (diagnostics) store.getState().report(text, diagnostics);
      toast.error(message.replaceAll("`", ""));
    },
  });

  function start() {
    if (finishFields(store, "Not run")) starting.mutate(store.getState().text);
  }

  return { run, isStarting: starting.isPending, start };
}
