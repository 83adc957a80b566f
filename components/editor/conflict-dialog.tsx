"use client";

import { Download } from "lucide-react";
import { useMemo } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DiffView } from "./diff-view";
import { download } from "./download";
import type { Version } from "./editor-state";
import { merge } from "./merge";
import { useEditorStore } from "./use-editor";

interface ConflictDialogProps {
  theirs: Version;
  fileName: string;
  onSaveOver(): void;
  onClose(): void;
}

export function ConflictDialog({ theirs, fileName, onSaveOver, onClose }: ConflictDialogProps) {
  const { text: mine, base, discardFor, rebase } = useEditorStore().getState();
  const merged = useMemo(() => merge(base.text, mine, theirs.text), [base, mine, theirs]);

  function takeTheirs() {
    discardFor(theirs);
    toast("This is their version. Undo brings yours back.");
    onClose();
  }

  function takeMerged(text: string) {
    rebase(theirs, text);
    toast("Merged. Look it over, then save.");
    onClose();
  }

  function saveOver() {
    onSaveOver();
    onClose();
  }

  const advice = merged === undefined ? "You both changed the same lines." : "Your changes and theirs can be merged.";
  return (
    <Dialog
      open
      onOpenChange={onClose}
      className="max-w-4xl"
      title={`Version ${theirs.version} was saved while you were editing`}
      description={`Yours isn't saved yet. ${advice} Whatever you choose, theirs stays in the history.`}
    >
      <div className="flex min-h-40 gap-3 max-md:flex-col">
        <DiffView label={`Their changes since version ${base.version}`} before={base.text} after={theirs.text} />
        <DiffView label={`Your changes since version ${base.version}`} before={base.text} after={mine} />
      </div>
      <div className="flex flex-wrap gap-2">
        <Button variant="ghost" className="mr-auto" onClick={() => download(fileName, mine)}>
          <Download /> Download mine
        </Button>
        <Button onClick={takeTheirs}>Use theirs</Button>
        <Button onClick={saveOver}>Save mine over it</Button>
        {merged !== undefined && (
          <Button variant="primary" onClick={() => takeMerged(merged)}>
            Merge both
          </Button>
        )}
      </div>
    </Dialog>
  );
}
