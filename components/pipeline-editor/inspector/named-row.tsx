"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { KeyInput } from "@/components/forms/map-control";
import { IconButton } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import { labelOf } from "@/lib/core/forms/form-fields";
import { inputTypes } from "@/lib/core/spec/pipeline/inputs";
import { inputTypeWords } from "@/lib/core/spec/pipeline-graph/step-sources";

const types = inputTypes.map((value) => ({ value: String(value), label: labelOf(inputTypeWords[value]) }));

interface NamedRowProps {
  name: string;
  taken: string[];
  /** As JSON Schema names it. */
  type: string;
  onRename(to: string): void;
  onRetype(type: string): void;
  onRemove(): void;
  children?: ReactNode;
}

/** One value that has a name and a type: an input, or a field of an agent's answer. */
export function NamedRow({ name, taken, type, onRename, onRetype, onRemove, children }: NamedRowProps) {
  const options = types.some(({ value }) => value === type) ? types : [...types, { value: type, label: labelOf(type) }];
  return (
    <fieldset aria-label={name} className="grid min-w-0 grid-cols-[minmax(0,1fr)_8.5rem_auto] items-start gap-1.5">
      <KeyInput name={name} taken={taken} onRename={onRename} />
      <Select aria-label={`Type of ${name}`} value={type} options={options} onValueChange={onRetype} />
      <IconButton icon={X} label={`Remove ${name}`} className="mt-0.5" onClick={onRemove} />
      {children && <div className="col-span-full pt-1.5">{children}</div>}
    </fieldset>
  );
}
