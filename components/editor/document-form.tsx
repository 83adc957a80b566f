"use client";

import { type ReactNode, useMemo, useState } from "react";
import { Form } from "@/components/forms/form";
import { Notice } from "@/components/ui/notice";
import type { Diagnostic } from "@/lib/core/errors";
import { errorsFrom, writtenFile } from "@/lib/core/forms/file-text";
import { useEditor, useEditorStore, useErrorLine } from "./use-editor";

interface DocumentFormProps {
  /** Validates a text. A change that would cause an error stays in its field, and is not applied to the file. */
  read(text: string): { diagnostics: Diagnostic[] };
  children(locked: boolean): ReactNode;
}

/** Binds the fields inside it to the editor's text. They are `locked` while that text is invalid or read-only. */
export function DocumentForm({ read, children }: DocumentFormProps) {
  const store = useEditorStore();
  const { dialect, edit, write, setUnapplied, addPendingField, readOnlyReason } = store.getState();
  const text = useEditor((state) => state.text);
  const diagnostics = useEditor((state) => state.diagnostics);
  const unapplied = useEditor((state) => state.unapplied);
  const line = useErrorLine();

  const written = useMemo(() => writtenFile(text, dialect), [text, dialect]);
  const [lastWritten, setLastWritten] = useState(written);
  if (written !== undefined && written !== lastWritten) setLastWritten(written);

  return (
    <Form
      value={written ?? lastWritten ?? {}}
      file={{ text: () => store.getState().text, edit, write }}
      unapplied={unapplied}
      onUnappliedChange={setUnapplied}
      addPendingField={addPendingField}
      check={(edits) => errorsFrom(store.getState().text, edits, dialect, read)}
      diagnostics={diagnostics}
    >
      {line !== undefined && (
        <Notice tone="warning" className="m-4 mb-0">
          {`The text has an error on line ${line}. Fix it or undo to continue editing here.`}
        </Notice>
      )}
      {children(line !== undefined || Boolean(readOnlyReason))}
    </Form>
  );
}
