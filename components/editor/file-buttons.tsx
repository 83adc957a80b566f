"use client";

import { Download, Upload } from "lucide-react";
import { toast } from "sonner";
import { readTextFile } from "@/components/data/read-text-file";
import { IconButton } from "@/components/ui/button";
import { FileButton } from "@/components/ui/file-button";
import { Tooltip } from "@/components/ui/tooltip";
import { messageOf } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { download } from "./download";
import { useEditorStore } from "./use-editor";

export function FileButtons({ fileName }: { fileName: string }) {
  const store = useEditorStore();

  async function importFile([file]: File[]) {
    if (!file) return;
    try {
      store.getState().write(await readTextFile(file, limits.fileBytes));
      toast(`${file.name} is in the editor. Save to keep it, or undo.`);
    } catch (error) {
      toast.error(messageOf(error));
    }
  }

  return (
    <>
      {!store.getState().readOnlyReason && (
        <Tooltip content="Import a file">
          <FileButton
            aria-label="Import a file"
            variant="ghost"
            size="icon"
            accept=".yaml,.yml,.json"
            onFiles={importFile}
          >
            <Upload />
          </FileButton>
        </Tooltip>
      )}
      <IconButton icon={Download} label="Download" onClick={() => download(fileName, store.getState().text)} />
    </>
  );
}
