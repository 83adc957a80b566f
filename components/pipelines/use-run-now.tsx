"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { runPipelineAction, runScheduleAction, runWithInputsAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { messageOf } from "@/lib/core/errors";
import { isScheduleId } from "@/lib/core/ids";
import type { JsonObject } from "@/lib/core/json";
import type { Inputs } from "@/lib/core/spec/pipeline/inputs";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { InputsDialog } from "./inputs-dialog";
import { fetchPipeline } from "./queries";

/** Starts a run of a saved pipeline, or of a schedule, by its id. */
export function runStored({ id, inputs }: { id: string; inputs?: JsonObject }) {
  if (inputs) return runWithInputsAction({ id, inputs });
  return isScheduleId(id) ? runScheduleAction(id) : runPipelineAction(id);
}

/** The inputs to ask a person for. None if the pipeline declares none. */
export function inputsToAsk({ inputs }: { inputs?: Inputs } = {}): Inputs | undefined {
  return inputs && Object.keys(inputs).length > 0 ? inputs : undefined;
}

/** Run now, for a list or a menu. It asks for the inputs in `dialog` if there are any, and then opens the run. */
export function useRunNow(id: string, name: string) {
  const router = useRouter();
  const [asked, setAsked] = useState<Inputs>();
  const run = useAction(runStored, {
    onSuccess: ({ runId }) => router.push(`/runs/${runId}`),
    onError: ({ message }, { inputs }) => void (inputs || toast.error(message)),
  });

  function start() {
    run.reset();
    fetchPipeline(id).then(
      ({ text }) => {
        const inputs = inputsToAsk(readUnchecked(text));
        if (inputs) setAsked(inputs);
        else run.mutate({ id });
      },
      (error) => toast.error(messageOf(error)),
    );
  }

  const dialog = (
    <InputsDialog
      title={`Run ${name}`}
      inputs={asked}
      isStarting={run.isPending || run.isSuccess}
      error={run.error?.message}
      onRun={(inputs) => run.mutate({ id, inputs })}
      onClose={() => setAsked(undefined)}
    />
  );
  return { start, dialog };
}
