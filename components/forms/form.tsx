"use client";

import { type ReactNode, useLayoutEffect, useRef } from "react";
import { toast } from "sonner";
import { Message } from "@/components/ui/code";
import type { Diagnostic } from "@/lib/core/errors";
import {
  type FieldChange,
  type FieldProblem,
  planChange,
  problemOf,
  type UnappliedValue,
  withoutOutdated,
  withUnapplied,
} from "@/lib/core/forms/unapplied-values";
import { type Json, type Path, valueAt } from "@/lib/core/json";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { DeclaredControl } from "./declared-control";
import { FormContext, type FormState } from "./form-context";

interface FormProps {
  /** The whole document as it is written, without defaults. */
  value: Json;
  file: {
    text(): string;
    /** Keystrokes in one field share an `undoGroup`, so that they are undone together. */
    edit(edits: Edit[], undoGroup?: string): void;
    write(text: string, undoGroup?: string): void;
  };
  /** The document keeps these, so that what was typed is still there when a panel is opened again. */
  unapplied: UnappliedValue[];
  onUnappliedChange(unapplied: UnappliedValue[]): void;
  addPendingField: FormState["addPendingField"];
  /** The errors that the edits would cause in the document. */
  check(edits: Edit[]): FieldProblem[];
  diagnostics: Diagnostic[];
  children: ReactNode;
}

/** The keystrokes in one field, since it was entered. */
interface Typing {
  path?: Path;
  before: { text: string; written: Json; unapplied: UnappliedValue[] };
  /** The file's text after the latest of them. If it has another text, something else has changed it. */
  text: string;
}

/** Binds the fields inside it to one document. Each change is written as it is made, so there is nothing to submit. */
export function Form({
  value,
  file,
  unapplied: kept,
  onUnappliedChange,
  addPendingField,
  check,
  diagnostics,
  children,
}: FormProps) {
  const unapplied = withoutOutdated(value, kept);
  const latest = useRef({ written: value, unapplied, check });
  useLayoutEffect(() => {
    latest.current = { written: value, unapplied, check };
  });

  const typing = useRef<Typing>(undefined);

  function startTyping() {
    const text = file.text();
    const { written, unapplied } = latest.current;
    if (typing.current?.text !== text) typing.current = { before: { text, written, unapplied }, text };
  }

  function change(asked: FieldChange, along?: Edit[]) {
    const isTyped = asked.type === "set" && ["string", "number"].includes(typeof asked.value);
    const undoGroup = isTyped ? asked.path.join(".") : undefined;
    const typed = typing.current;
    const continues = typed?.text === file.text() && String(typed.path ?? asked.path) === String(asked.path);

    let outcome = planChange(asked, latest.current, along);
    if (continues && outcome.unapplied.some(({ path }) => startsWith(asked.path, path))) {
      file.write(typed.before.text, undoGroup);
      outcome = planChange(asked, { ...typed.before, check: latest.current.check }, along);
    }
    onUnappliedChange(outcome.unapplied);
    if (outcome.edits.length > 0) file.edit(outcome.edits, undoGroup);
    typing.current = continues ? { ...typed, path: asked.path, text: file.text() } : undefined;
  }

  const shown = withUnapplied(value, unapplied);
  const inFile = diagnostics
    .map(problemOf)
    .filter(({ path }) => !unapplied.some((each) => startsWith(path, each.path)));
  const form: FormState = {
    valueAt: (path) => valueAt(shown, path),
    problems: [...unapplied.flatMap(({ problems }) => problems), ...inFile],
    unapplied,
    Control: DeclaredControl,
    change,
    set: (path, value, along) =>
      change(value === undefined ? { type: "remove", path } : { type: "set", path, value }, along),
    edit(edits) {
      const [error] = latest.current.check(edits);
      if (error) toast.error("That would make the file invalid", { description: <Message text={error.message} /> });
      else if (edits.length > 0) file.edit(edits);
    },
    discard: (within) => onUnappliedChange(unapplied.filter(({ path }) => !startsWith(path, within))),
    startTyping,
    endTyping() {
      typing.current = undefined;
    },
    addPendingField,
  };
  return <FormContext value={form}>{children}</FormContext>;
}
