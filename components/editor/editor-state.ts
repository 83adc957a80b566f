import { replaceEqualDeep } from "@tanstack/react-query";
import { toast } from "sonner";
import type { StoreApi } from "zustand";
import type { PendingField } from "@/components/forms/form-context";
import { type Diagnostic, isSluiceError } from "@/lib/core/errors";
import { writtenFile } from "@/lib/core/forms/file-text";
import { type UnappliedValue, withoutOutdated } from "@/lib/core/forms/unapplied-values";
import type { Path } from "@/lib/core/json";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { emptyHistory, type History, pushStep, undoOrRedo } from "./undo-history";

/** A kind of file, such as an app. `Model` is the part of the state that a valid text gives. */
export interface DocumentKind<Model> {
  dialect: FileFormat;
  read(text: string, lastGood: Model): { model: Model | null; diagnostics: Diagnostic[] };
}

export interface Version {
  /** 0 for a file that has never been saved. */
  version: number;
  text: string;
}

export interface EditorState {
  dialect: FileFormat;
  /** Set for a read-only file. It is the message shown when the user tries to change it. */
  readOnlyReason?: string;
  text: string;
  /** The stored version that the text is based on. */
  base: Version;
  /** While false, the rest of the state shows the last text that was valid. */
  valid: boolean;
  diagnostics: Diagnostic[];
  history: History;
  /** The name typed for a file that has never been saved. */
  name: string;
  /** Values that forms show and the text lacks, as they would make it invalid. Read them with `unappliedValuesOf`. */
  unapplied: UnappliedValue[];
  pendingFields: PendingField[];
  /** A canonical path, such as `["runtime", "hooks", 0, "action"]`. From the cursor, it can be that of any value. */
  selection: Path | null;
  selectedBy: "cursor" | "pointer";
  /** The hook or pack of an open draft. The canvas and the text keep it in sight until something is selected. */
  drafted?: Path;

  select(path: Path | null, by?: EditorState["selectedBy"]): void;
  /**
   * Applies the edits as one undo step, or shows why it can't and returns false. Changes in quick succession that have
   * the same `undoGroup`, such as keystrokes in one field, share a step.
   */
  edit(edits: Edit[], undoGroup?: string): boolean;
  write(text: string, undoGroup?: string): void;
  undo(): void;
  redo(): void;
  /** Sets the base version, and a `text` that includes that version's changes. This adds no undo step. */
  rebase(base: Version, text?: string): void;
  /** Replaces all unsaved work with a stored version. Undo brings back the text, and the version that it is based on. */
  discardFor(stored: Version): void;
  /** Opens a draft in place of what is in the editor. */
  restore(draft: Pick<EditorState, "text" | "base" | "unapplied" | "name">): void;
  setName(name: string): void;
  setUnapplied(unapplied: UnappliedValue[]): void;
  /** Returns a function that removes the field again. */
  addPendingField(field: PendingField): () => void;
  /** Shows the server's diagnostics for `text`, unless the editor's text has changed since. */
  report(text: string, diagnostics: Diagnostic[]): void;
}

/** The line of the first error, while the text is invalid. */
export function errorLineOf({ valid, diagnostics }: EditorState): number | undefined {
  return valid ? undefined : diagnostics.find(({ severity }) => severity === "error")?.line;
}

/** The unapplied values that are still relevant to the current text. */
export function unappliedValuesOf({
  unapplied,
  text,
  dialect,
}: Pick<EditorState, "unapplied" | "text" | "dialect">): UnappliedValue[] {
  const written = unapplied.length > 0 ? writtenFile(text, dialect) : undefined;
  return written === undefined ? unapplied : withoutOutdated(written, unapplied);
}

/** Whether the text, or any field of a form, differs from the stored version. */
export function hasUnsavedWork(state: EditorState): boolean {
  return state.text !== state.base.text || state.pendingFields.length > 0 || unappliedValuesOf(state).length > 0;
}

interface Access<Model> {
  get(): EditorState & Model;
  set: (change: Partial<EditorState> | Model) => void;
}

/** The state and actions that every editor's store has. `blank` is the model until a text is valid. */
export function editorState<Model extends object>(
  kind: DocumentKind<Model>,
  base: Version,
  blank: Model,
  { get, set }: Access<Model>,
): EditorState & Model {
  function reading(text: string, lastGood: Model) {
    const { model, diagnostics } = kind.read(text, lastGood);
    return { ...model, text, diagnostics, valid: model !== null };
  }

  function step(direction: "past" | "future") {
    const moved = undoOrRedo(get().history, direction, get());
    if (!moved) return;
    const { text, base, history } = moved;
    if (text !== undefined) return set({ ...reading(text, get()), base, history });
    set({ history });
    refuse(
      `That change can't be ${direction === "past" ? "undone" : "redone"}: a newer version changed the same text.`,
    );
  }

  function write(after: string, undoGroup?: string) {
    const { text: before, history, readOnlyReason } = get();
    if (readOnlyReason) return void refuse(readOnlyReason);
    if (after !== before) set({ ...reading(after, get()), history: pushStep(history, { before, after }, undoGroup) });
  }

  function refuse(reason: string): false {
    toast.error(reason, { id: "refused edit" });
    return false;
  }

  function edit(edits: Edit[], undoGroup?: string): boolean {
    const { text, valid, readOnlyReason } = get();
    if (readOnlyReason) return refuse(readOnlyReason);
    const line = errorLineOf(get());
    // Paths come from the model, and may mean something else in a text that has changed since it was valid.
    if (!valid) return refuse(`The text has an error on line ${line}. Fix it or undo, then make this change.`);
    try {
      write(applyEdits(text, edits, kind.dialect), undoGroup);
      return true;
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      return refuse(error.message);
    }
  }

  return {
    ...blank,
    ...reading(base.text, blank),
    dialect: kind.dialect,
    base,
    history: emptyHistory,
    name: "",
    unapplied: [],
    pendingFields: [],
    selection: null,
    selectedBy: "pointer",
    select(selection, selectedBy = "pointer") {
      if (selectedBy === "cursor" && String(selection) === String(get().selection)) return;
      set({ selection, selectedBy });
    },
    edit,
    write,
    undo: () => step("past"),
    redo: () => step("future"),
    rebase: (base, text = get().text) => set(text === get().text ? { base } : { ...reading(text, get()), base }),
    discardFor(stored) {
      const { text, base, history } = get();
      const step = { before: text, after: stored.text, base: base.version === stored.version ? undefined : base };
      set({ ...reading(stored.text, get()), base: stored, unapplied: [], history: pushStep(history, step) });
    },
    restore({ text, base, unapplied, name }) {
      const history = text === base.text ? emptyHistory : pushStep(emptyHistory, { before: base.text, after: text });
      set({ ...reading(text, get()), base, unapplied, name, history });
    },
    setName: (name) => set({ name }),
    setUnapplied: (unapplied) => set({ unapplied }),
    addPendingField(field) {
      set({ pendingFields: [...get().pendingFields, field] });
      return () => set({ pendingFields: get().pendingFields.filter((each) => each !== field) });
    },
    report(text, diagnostics) {
      if (text === get().text) set({ diagnostics: replaceEqualDeep(get().diagnostics, diagnostics) });
    },
  };
}

export type EditorStore = Pick<StoreApi<EditorState>, "getState" | "getInitialState" | "subscribe">;
