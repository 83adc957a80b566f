"use client";

import { BookOpen, FileText, Trash2 } from "lucide-react";
import { deleteKnowledgeFileAction } from "@/app/actions/knowledge";
import type { KnowledgeFile } from "@/app/api/responses";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useList } from "@/components/data/use-json";
import { IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Confirm } from "@/components/ui/confirm";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Pager, usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { formatBytes } from "@/lib/core/limits";
import { KnowledgeUpload } from "./knowledge-upload";

export function Knowledge({ appId }: { appId: string }) {
  const queryKey = ["knowledge", appId];
  const query = useList<{ files: KnowledgeFile[] }>(queryKey, `/api/v1/apps/${appId}/knowledge`, { page: usePage() });
  const remove = useAction(deleteKnowledgeFileAction, { invalidates: [queryKey] });
  const collections = [...new Set(query.data?.files.map((file) => file.collection))];

  return (
    <Section
      title="Knowledge"
      description={
        <>
          With the <Code>rag_inject</Code> middleware, the passages that best fit a message are added to the prompt.
        </>
      }
    >
      <KnowledgeUpload appId={appId} collections={collections} invalidates={queryKey} />
      <Loaded query={query}>
        {({ files }) =>
          files.length === 0 ? (
            <EmptyState
              className="card"
              icon={BookOpen}
              title="No files yet"
              description="Upload the text and Markdown files that this app's agents should use."
            />
          ) : (
            collections.map((collection) => (
              <div key={collection} className="card overflow-hidden">
                <h3 className="truncate border-b bg-panel px-4 py-2 font-medium font-mono text-xs">{collection}</h3>
                <UnusedWarning warning={files.find((file) => file.collection === collection)?.warning} />
                <ul className="divide-y">
                  {files
                    .filter((file) => file.collection === collection)
                    .map((file) => (
                      <FileRow key={file.id} file={file} onDelete={() => remove.mutate({ appId, id: file.id })} />
                    ))}
                </ul>
              </div>
            ))
          )
        }
      </Loaded>
      <Pager hasMore={query.data?.hasMore ?? false} />
    </Section>
  );
}

function UnusedWarning({ warning }: { warning?: string | null }) {
  if (!warning) return null;
  return (
    <Notice tone="warning" title="The app does not use these files" className="rounded-none border-x-0 border-t-0 px-4">
      {warning}
    </Notice>
  );
}

function FileRow({ file, onDelete }: { file: KnowledgeFile; onDelete(): void }) {
  return (
    <li className="list-row min-h-11">
      <FileText className="text-muted" />
      <span className="min-w-0 flex-1 truncate">{file.name}</span>
      <span className="text-muted text-xs">
        {formatBytes(file.bytes)} · <RelativeTime date={file.createdAt} />
      </span>
      <Confirm
        title={`Delete ${file.name}?`}
        description="Its passages will no longer reach the model."
        confirmLabel="Delete file"
        onConfirm={onDelete}
        trigger={<IconButton icon={Trash2} label={`Delete ${file.name}`} />}
      />
    </li>
  );
}
