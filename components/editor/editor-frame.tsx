"use client";

import { CircleX, Code, Columns2, TriangleAlert, Workflow } from "lucide-react";
import { type ComponentType, type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton, pressable } from "@/components/ui/button";
import { counted } from "@/lib/core/text";
import { ConflictDialog } from "./conflict-dialog";
import type { DocumentStorage } from "./document-storage";
import { EditorDrafts } from "./editor-drafts";
import { FileButtons } from "./file-buttons";
import { finishFields } from "./finish-fields";
import { HistoryDialog } from "./history-dialog";
import { NewerVersion } from "./newer-version";
import { Panes } from "./panes";
import { SaveButton } from "./save-button";
import { UndoButtons } from "./undo-buttons";
import { useEditor, useEditorStore } from "./use-editor";
import { useSaving } from "./use-saving";
import { useServerChecks } from "./use-server-checks";

export interface SaveReviewProps {
  onSave(): void;
  onClose(): void;
}

export interface BannerProps {
  className: string;
  isSaving: boolean;
  onSave(): void;
}

interface EditorFrameProps {
  storage: DocumentStorage;
  /** The start of the toolbar: whatever switches `visual`, `dock` and `aside`. */
  controls(showVisual: () => void): ReactNode;
  /** Goes under the toolbar. It is mounted after any unsaved work has been restored. */
  banner?(props: BannerProps): ReactNode;
  /** True while the banner has a Save button, which hides the toolbar's. */
  isSaveInBanner?: boolean;
  visual: ReactNode;
  text: ReactNode;
  dock?: ReactNode;
  aside?: ReactNode;
  /** A dialog that Save opens first, for a file whose changes affect other files, such as a pack. */
  SaveReview?: ComponentType<SaveReviewProps>;
}

const layouts = [
  { id: "visual", label: "Canvas only", icon: Workflow },
  { id: "both", label: "Canvas and text", icon: Columns2 },
  { id: "text", label: "Text only", icon: Code },
] as const;

const noticeBar = "shrink-0 rounded-none border-x-0 border-t-0 py-2";

/** The toolbar, notices and panes that the app, pack and pipeline editors share. It needs an `EditorContext`. */
export function EditorFrame(props: EditorFrameProps) {
  const { storage, controls, banner, isSaveInBanner, visual, text, dock, aside, SaveReview } = props;
  const [layout, setLayout] = useState<(typeof layouts)[number]["id"]>("both");
  const { save, isSaving, conflict, setConflict } = useSaving(storage);
  const store = useEditorStore();
  const isEditable = !store.getState().readOnlyReason;
  const [isReviewing, setReviewing] = useState(false);

  function askToSave() {
    if (!SaveReview) return save();
    if (!finishFields(store, "Not saved")) return;
    const { valid, text, base } = store.getState();
    if (valid && text !== base.text) setReviewing(true);
    else save();
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      {isEditable && <ServerChecks storage={storage} />}
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-1 border-b px-3 py-1">
        {controls(() => setLayout(layout === "text" ? "both" : layout))}
        <span className="flex-1" />
        {layout === "visual" && <ProblemCount onClick={() => setLayout("both")} />}
        <div className="ml-auto flex flex-wrap items-center justify-end sm:gap-1">
          {isEditable && (
            <>
              <UndoButtons />
              <Divider />
            </>
          )}
          {layouts.map(({ id, label, icon: Icon }) => (
            <IconButton
              icon={Icon}
              key={id}
              label={label}
              aria-pressed={layout === id}
              className={pressable}
              onClick={() => setLayout(id)}
            />
          ))}
          <Divider />
          <FileButtons fileName={storage.fileName} />
          {storage.history && <HistoryDialog storage={{ ...storage, history: storage.history }} />}
          {isEditable ? (
            <SaveButton isHidden={isSaveInBanner} isSaving={isSaving} onSave={askToSave} />
          ) : (
            <Badge className="ml-1">Read-only</Badge>
          )}
        </div>
      </div>
      {isEditable && <EditorDrafts storage={storage} noticeClassName={noticeBar} />}
      {banner?.({ className: noticeBar, isSaving, onSave: askToSave })}
      {isReviewing && SaveReview && <SaveReview onSave={() => save()} onClose={() => setReviewing(false)} />}
      <NewerVersion storage={storage} isSaving={isSaving} onCompare={setConflict} className={noticeBar} />
      {conflict && (
        <ConflictDialog
          theirs={conflict}
          fileName={storage.fileName}
          onSaveOver={() => save(conflict)}
          onClose={() => setConflict(undefined)}
        />
      )}
      <Panes main={layout === "text" ? text : visual} side={layout === "both" && text} dock={dock} aside={aside} />
    </div>
  );
}

export function Divider() {
  return <span aria-hidden className="mx-1.5 h-4 w-px bg-line max-sm:hidden" />;
}

/** A separate component, so that a keystroke renders only this again and not the whole frame. */
function ServerChecks({ storage }: { storage: DocumentStorage }) {
  useServerChecks(storage);
  return null;
}

function ProblemCount({ onClick }: { onClick(): void }) {
  const diagnostics = useEditor((state) => state.diagnostics);
  if (diagnostics.length === 0) return null;
  const hasError = diagnostics.some(({ severity }) => severity === "error");
  return (
    <Button variant="ghost" size="sm" onClick={onClick}>
      {hasError ? <CircleX className="text-danger" /> : <TriangleAlert className="text-warning" />}
      {counted(diagnostics.length, "problem")}
    </Button>
  );
}
