"use client";

import { Play } from "lucide-react";
import { type ChangeEvent, type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { type JsonObject, valueAt } from "@/lib/core/json";
import type { Input as Declared, Inputs } from "@/lib/core/spec/pipeline/inputs";
import { inputTypeWords } from "@/lib/core/spec/pipeline-graph/step-sources";
import { readTypedInputs, textOfInput } from "@/lib/core/spec/pipeline-graph/typed-inputs";

interface InputsDialogProps {
  title: string;
  /** The dialog is open while there are any. What was typed is kept while it is closed. */
  inputs: Inputs | undefined;
  isStarting: boolean;
  /** Why the run didn't start. */
  error: string | undefined;
  onRun(values: JsonObject): void;
  onClose(): void;
}

/** Asks for a pipeline's inputs before a run. */
export function InputsDialog({ title, inputs, isStarting, error, onRun, onClose }: InputsDialogProps) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [showsProblems, setShowsProblems] = useState(false);
  if (!inputs) return null;
  const textOf = (name: string) => String(valueAt(typed, [name]) ?? textOfInput(inputs[name]?.default));
  const texts = Object.fromEntries(Object.keys(inputs).map((name) => [name, textOf(name)]));
  const { values, problems } = readTypedInputs(inputs, texts);

  function submit(event: FormEvent) {
    event.preventDefault();
    setShowsProblems(problems.size > 0);
    if (problems.size === 0) onRun(values);
  }

  return (
    <Dialog open onOpenChange={onClose} title={title} description="The steps run for real, with these inputs.">
      <form
        className="flex flex-col gap-4"
        onSubmit={submit}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      >
        {Object.entries(inputs).map(([name, input]) => (
          <Field
            key={name}
            label={
              <span className="flex items-baseline justify-between gap-2">
                <span className="wrap-anywhere font-mono text-xs/5">{name}</span>{" "}
                <span className="shrink-0 font-normal text-muted text-xs">{inputTypeWords[input.type]}</span>
              </span>
            }
            hint={input.description}
            error={showsProblems && problems.get(name)}
          >
            <Control input={input} text={textOf(name)} onChange={(text) => setTyped({ ...typed, [name]: text })} />
          </Field>
        ))}
        {error && <Notice tone="danger">{error}</Notice>}
        <DialogFooter>
          <Button type="submit" variant="primary" loading={isStarting}>
            <Play /> Run
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}

const trueOrFalse = [
  { value: "true", label: "True" },
  { value: "false", label: "False" },
];
const examples = { string: undefined, array: "One item on each line, or JSON", object: '{"key": "value"}' };

function Control({ input: { type }, text, onChange }: { input: Declared; text: string; onChange(text: string): void }) {
  if (type === "boolean") {
    return <Select value={text} options={trueOrFalse} placeholder="Choose" onValueChange={onChange} />;
  }
  const typing = {
    value: text,
    autoComplete: "off",
    spellCheck: false,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(target.value),
  };
  if (type === "number") return <Input {...typing} inputMode="decimal" />;
  const size = type === "string" ? "min-h-8" : "min-h-20 font-mono text-xs/5";
  return (
    <Textarea
      {...typing}
      rows={1}
      placeholder={examples[type]}
      className={`field-sizing-content max-h-60 resize-none py-1.25 ${size}`}
    />
  );
}
