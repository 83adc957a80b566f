"use client";

import type { ComponentType } from "react";
import { requiredContext } from "@/components/ui/required-context";
import type { FieldChange, FieldProblem, UnappliedValue } from "@/lib/core/forms/unapplied-values";
import type { Json, Path } from "@/lib/core/json";
import type { FieldDescription } from "@/lib/core/spec/describe";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";

export interface ControlProps {
  field: FieldDescription;
  path: Path;
  /** Hides the label except from screen readers, for a control whose surroundings already name it. */
  bare?: boolean;
}

/** A field whose text is not written yet, such as a name that changes only once it is finished. */
export interface PendingField {
  /** What to tell the person if the field is still pending after `finish`. */
  problem: string;
  /** Writes the text, if it is valid. */
  finish(): void;
  /** Shows the file's value again. */
  discard(): void;
}

export interface FormState {
  /** What the form shows at a canonical path: the file's value, or an unapplied one. */
  valueAt(path: Path): Json | undefined;
  problems: FieldProblem[];
  unapplied: UnappliedValue[];
  Control: ComponentType<ControlProps>;
  /** Writes the change to the file or, if that would make the file invalid, keeps it in its field as unapplied. */
  change(change: FieldChange, along?: Edit[]): void;
  /** Sets one value through `change`. Undefined removes the key. */
  set(path: Path, value: Json | undefined, along?: Edit[]): void;
  /** Writes edits that belong to no one field, or says why not. */
  edit(edits: Edit[]): void;
  discard(within: Path): void;
  /**
   * Call this before each keystroke's change. If the typed value becomes invalid, the file goes back to what it said
   * before the first keystroke, so that it never keeps the valid beginning of an invalid value.
   */
  startTyping(): void;
  endTyping(): void;
  /** Registers a pending field, and returns a function that unregisters it. See `usePendingField`. */
  addPendingField(field: PendingField): () => void;
}

export const [FormContext, useForm] = requiredContext<FormState>("Form");
