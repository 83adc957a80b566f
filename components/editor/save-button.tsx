"use client";

import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";
import { hasUnsavedWork } from "./editor-state";
import { useEditor } from "./use-editor";
import { useShortcut } from "./use-shortcut";

interface SaveButtonProps {
  /** Leaves only the status and the shortcut. */
  isHidden?: boolean;
  isSaving: boolean;
  onSave(): void;
}

export function SaveButton({ isHidden, isSaving, onSave }: SaveButtonProps) {
  const isUnsaved = useEditor(hasUnsavedWork);
  const isNew = useEditor(({ base }) => base.version === 0);

  useShortcut("s", () => {
    onSave();
    return true;
  });

  return (
    <>
      <p role="status" className="flex min-w-18 items-center justify-end gap-1.5 px-1 text-muted text-xs">
        <span className={cn("size-1.5 rounded-full", isUnsaved || isNew ? "bg-warning" : "bg-success")} />
        {isUnsaved || isNew ? "Unsaved" : "Saved"}
      </p>
      {!isHidden && (
        <Tooltip content="Ctrl+S or ⌘S">
          <Button
            size="sm"
            className="px-3"
            variant={isUnsaved ? "primary" : "secondary"}
            disabled={!isUnsaved}
            loading={isSaving}
            onClick={onSave}
          >
            Save
          </Button>
        </Tooltip>
      )}
    </>
  );
}
