import { type Diagnostic, isSluiceError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { appDialect } from "@/lib/core/spec/app-dialect";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { outlineOf } from "@/lib/core/spec/edit/outline";
import { readApp } from "@/lib/core/spec/read-app";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { writtenJsonOf } from "@/lib/core/spec/reader/tree";
import { type FieldProblem, problemOf } from "./unapplied-values";

/**
 * The file's value in canonical spelling, without defaults and with variables not filled in. Undefined for invalid
 * YAML.
 */
export function writtenFile(text: string, dialect = appDialect): Json | undefined {
  const source = parseSource(text);
  return source.type === "malformed" ? undefined : writtenJsonOf(outlineOf(source, dialect).tree);
}

type Read = (text: string) => { diagnostics: Diagnostic[] };

/** The errors that edits would bring into the file. */
export function errorsFrom(text: string, edits: Edit[], dialect = appDialect, read: Read = readApp): FieldProblem[] {
  try {
    const { diagnostics } = read(applyEdits(text, edits, dialect));
    return diagnostics.filter(({ severity }) => severity === "error").map(problemOf);
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return [{ severity: "error", message: error.message, path: [] }];
  }
}
