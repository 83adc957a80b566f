import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { runTextAction, runTextWithInputsAction, tryStepAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { finishFields } from "@/components/editor/finish-fields";
import { InputsDialog } from "@/components/pipelines/inputs-dialog";
import { runFilterOf, type StoredPipeline } from "@/components/pipelines/stored-pipeline";
import { inputsToAsk, runStored } from "@/components/pipelines/use-run-now";
import { runsKey, useLatestRunId, useRun } from "@/components/runs/queries";
import type { JsonObject } from "@/lib/core/json";
import type { Inputs } from "@/lib/core/spec/pipeline/inputs";
import { samplesOf } from "@/lib/core/spec/pipeline-graph/step-samples";
import { usePipelineStore } from "./use-pipeline-editor";

/** With `step`, which is a `PlacedStep.key`, only that step runs. */
type Request = { text: string; step?: string; inputs?: JsonObject };

/**
 * Runs what is in the editor, saved or not. `run` is the latest run of the whole, and `trial` that of a step tried
 * alone. Their outputs become the samples that the forms show.
 */
export function useEditorRuns(stored: StoredPipeline | undefined, onStarted: (which: "run" | "trial") => void) {
  const store = usePipelineStore();
  const client = useQueryClient();
  const [startedId, setStartedId] = useState<string>();
  const [tried, setTried] = useState<{ runId: string; step: string }>();
  const [asking, setAsking] = useState<{ inputs: Inputs; step?: string }>();
  const latestId = useLatestRunId(stored && runFilterOf(stored));
  const run = useRun(startedId ?? latestId).data;
  const trial = useRun(tried?.runId).data;

  // A save can make a newer version for a failed run to continue with.
  useEffect(() => void client.invalidateQueries({ queryKey: [...runsKey, "one"] }), [client, stored?.version]);

  useEffect(() => {
    if (!run) return;
    const { outputs, inputs } = samplesOf(run);
    store.setState(({ samples }) => ({ samples: { inputs, outputs: new Map([...samples.outputs, ...outputs]) } }));
  }, [store, run]);

  useEffect(() => {
    const [step] = trial?.steps ?? [];
    if (!tried || step?.status !== "succeeded") return;
    store.setState(({ samples }) => ({
      samples: { ...samples, outputs: new Map(samples.outputs).set(tried.step, step.output) },
    }));
  }, [store, tried, trial]);

  async function request({ text, step, inputs }: Request) {
    const isSaved = stored && text === store.getState().base.text;
    if (isSaved && !step) return runStored({ id: stored.id, inputs });
    if (stored?.schedule?.agent && !(step && run)) {
      const message = step
        ? "This schedule runs as its agent, so a step can be tried only after a run. Use Run now first."
        : "This schedule runs as its agent, so only its saved text can run. Save it first.";
      return { ok: false, error: { code: "invalid", message } } as const;
    }
    if (step) return tryStepAction({ text, step, runId: run?.runId, inputs });
    return inputs ? runTextWithInputsAction({ text, inputs }) : runTextAction(text);
  }

  function follow(runId: string) {
    setStartedId(runId);
    onStarted("run");
  }

  const starting = useAction(request, {
    invalidates: [runsKey],
    onSuccess({ runId }, { step }) {
      setAsking(undefined);
      if (!step) return follow(runId);
      setTried({ runId, step });
      onStarted("trial");
    },
    onError({ message, diagnostics }, { text, inputs }) {
      if (diagnostics) store.getState().report(text, diagnostics);
      if (!inputs) toast.error(message.replaceAll("`", ""));
    },
  });

  /** Runs the pipeline, or only `step`. A step takes the last run's inputs, unless that run lacks one. */
  function start(step?: string) {
    if (asking || !finishFields(store, "Not run")) return;
    const { text, pipeline } = store.getState();
    const inputs = inputsToAsk(pipeline);
    const lacksOne = Object.entries(inputs ?? {}).some(
      ([name, input]) => (run?.inputs?.[name] ?? input.default) === undefined,
    );
    if (!inputs || (step && !lacksOne)) return starting.mutate({ text, step });
    starting.reset();
    setAsking({ inputs, step });
  }

  const dialog = (
    <InputsDialog
      title={asking?.step ? `Try ${asking.step}` : `Run ${stored?.name ?? "the pipeline"}`}
      inputs={asking?.inputs}
      isStarting={starting.isPending}
      error={starting.error?.message}
      onRun={(inputs) => starting.mutate({ text: store.getState().text, step: asking?.step, inputs })}
      onClose={() => setAsking(undefined)}
    />
  );
  return { run, trial, isStarting: starting.isPending, start, follow, dialog };
}
