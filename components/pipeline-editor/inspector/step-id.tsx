"use client";

import { useState } from "react";
import { useProblems } from "@/components/forms/problems";
import { usePendingField } from "@/components/forms/use-pending-field";
import { usePipelineStore } from "@/components/pipeline-editor/use-pipeline-editor";
import { Message } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Path } from "@/lib/core/json";
import { renameStep, whyIdRefused } from "@/lib/core/spec/pipeline-graph/step-gestures";

/** Renames the step on blur or Enter. On each keystroke, a half-typed id could match another step's references. */
export function StepId({ id, at }: { id: string; at: Path }) {
  const store = usePipelineStore();
  const [typed, setTyped] = useState<string>();
  const [inFile] = useProblems([...at, "id"]);
  const { pipeline, edit } = store.getState();
  const refusal = typed === undefined ? inFile?.message : whyIdRefused(pipeline, at, typed);

  function rename() {
    if (typed === undefined || refusal) return;
    edit(renameStep(pipeline, at, typed).edits);
    setTyped(undefined);
  }

  const problem = refusal ?? "That id can't be used.";
  usePendingField(
    typed !== undefined && typed !== id && { problem, finish: rename, discard: () => setTyped(undefined) },
  );

  return (
    <Field
      label="Step id"
      className="border-t pt-4"
      hint="Changing it also updates the steps that read this one."
      error={refusal && <Message text={refusal} />}
    >
      <Input
        value={typed ?? id}
        autoComplete="off"
        spellCheck={false}
        className="font-mono text-xs"
        onChange={({ target }) => setTyped(target.value)}
        onBlur={rename}
        onKeyDown={({ key }) => key === "Enter" && rename()}
      />
    </Field>
  );
}
