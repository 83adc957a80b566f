"use client";

import { Activity, Ellipsis, Pencil, Play, TextCursorInput, Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { deletePipelineAction, deleteScheduleAction } from "@/app/actions/pipelines";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { DropdownMenu, MenuItem, MenuSeparator } from "@/components/ui/dropdown-menu";
import { Link } from "@/components/ui/link";
import { isScheduleId } from "@/lib/core/ids";
import { listsKey } from "./queries";
import { RenameDialog } from "./rename-dialog";
import { useRunNow } from "./use-run-now";

interface PipelineMenuProps {
  /** The id of a pipeline or of a schedule. */
  id: string;
  name: string;
  /** The saved pipeline that a schedule belongs to, where it is edited. */
  pipelineId?: string | null;
  onDeleted?(): void;
}

export function PipelineMenu({ id, name, pipelineId, onDeleted }: PipelineMenuProps) {
  const [isAsking, setAsking] = useState(false);
  const [isRenaming, setRenaming] = useState(false);
  const noun = isScheduleId(id) ? "schedule" : "pipeline";
  const run = useRunNow(id, name);
  const remove = useAction(isScheduleId(id) ? deleteScheduleAction : deletePipelineAction, {
    invalidates: [listsKey],
    onSuccess() {
      toast.success(`Deleted the ${noun} ${name}`);
      onDeleted?.();
    },
  });
  const page = `/pipelines/${pipelineId ?? id}`;
  const loss = {
    schedule: pipelineId ? "The pipeline stays, as a new version with no timing." : "It won't run again.",
    pipeline: "Its versions and its schedule are deleted too.",
  };

  const trigger = (
    <Button variant="ghost" size="icon" aria-label={`Actions for the ${noun} ${name}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <DropdownMenu trigger={trigger}>
        <MenuItem onSelect={run.start}>
          <Play /> Run now
        </MenuItem>
        <MenuItem asChild>
          <Link href={page}>
            <Pencil /> Edit
          </Link>
        </MenuItem>
        <MenuItem asChild>
          <Link href={`${page}/runs`}>
            <Activity /> See its runs
          </Link>
        </MenuItem>
        {noun === "pipeline" && (
          <MenuItem onSelect={() => setRenaming(true)}>
            <TextCursorInput /> Rename
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem danger onSelect={() => setAsking(true)}>
          <Trash2 /> Delete
        </MenuItem>
      </DropdownMenu>
      {run.dialog}
      {isRenaming && <RenameDialog id={id} name={name} onClose={() => setRenaming(false)} />}
      <Confirm
        open={isAsking}
        onOpenChange={setAsking}
        title={`Delete the ${noun} ${name}?`}
        description={`${loss[noun]} Past runs are kept, and one that has started continues.`}
        confirmLabel={`Delete ${noun}`}
        onConfirm={() => remove.mutate(id)}
      />
    </>
  );
}
