"use client";

import { Redo2, Undo2 } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import { useEditor, useEditorStore } from "./use-editor";
import { useShortcut } from "./use-shortcut";

/** A box whose text isn't part of the file, such as a search, undoes its own typing. */
function isOutsideFile({ target }: KeyboardEvent): boolean {
  const apart = "[role=dialog] *, .find-widget *, [data-apart-from-file] :is(input, textarea)";
  return target instanceof Element && target.matches(apart);
}

export function UndoButtons() {
  const { undo, redo } = useEditorStore().getState();
  const canUndo = useEditor(({ history }) => history.past.length > 0);
  const canRedo = useEditor(({ history }) => history.future.length > 0);

  function take(event: KeyboardEvent, step: () => void): boolean {
    if (isOutsideFile(event)) return false;
    step();
    return true;
  }
  useShortcut("z", (event) => take(event, event.shiftKey ? redo : undo));
  useShortcut("y", (event) => take(event, redo));

  return (
    <>
      <IconButton icon={Undo2} label="Undo" data-repeatable disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" data-repeatable disabled={!canRedo} onClick={redo} />
    </>
  );
}
