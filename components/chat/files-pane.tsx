"use client";

import { FileImage, FileText, FolderOpen, HardDrive } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import type { Chat, SessionFile } from "@/app/api/responses";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/input";
import { JsonTree } from "@/components/ui/json-tree";
import { Skeleton } from "@/components/ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { findingsChannel } from "@/lib/core/catalog/lsp";
import { imageTypeOf } from "@/lib/core/file-types";
import type { Json, JsonObject } from "@/lib/core/json";
import { formatBytes } from "@/lib/core/limits";
import { FileViewer } from "./file-viewer";
import { FindingCount, FindingList, findingsFor } from "./findings";
import { filesKey, sessionPath } from "./queries";

const maxRows = 200;

export function useFiles(sessionId: string) {
  return useJson<{ files: SessionFile[]; truncated: boolean }>(filesKey(sessionId), `${sessionPath(sessionId)}/files`);
}

function showFile(path?: string) {
  history.pushState(null, "", path ? `?${new URLSearchParams({ file: path })}` : location.pathname);
}

export function FilesPane({ chat }: { chat: Chat }) {
  const query = useFiles(chat.id);
  const openPath = useSearchParams().get("file");
  const open = query.data?.files.find(({ path }) => path === openPath);
  const { data: preview } = useJson<{ state: JsonObject; resources: JsonObject; events: Json[] }>(
    filesKey(chat.id),
    `${sessionPath(chat.id)}/preview`,
  );
  const { [findingsChannel]: published, ...resources } = preview?.resources ?? {};
  const hasPreview = preview && [preview.state, resources, preview.events].some((part) => Object.keys(part).length > 0);
  const [tab, setTab] = useState("files");

  return (
    <Tabs value={hasPreview ? tab : "files"} onValueChange={setTab} className="flex min-h-0 flex-1 flex-col">
      <TabList className="h-12 px-2">
        <Tab value="files">Files {Boolean(query.data?.files.length) && <Badge>{query.data?.files.length}</Badge>}</Tab>
        {hasPreview && <Tab value="preview">Preview state</Tab>}
      </TabList>
      <TabPanel value="files" className="flex min-h-0 flex-col -outline-offset-2 data-[state=active]:flex-1">
        {open ? (
          <>
            <FileViewer key={open.path} sessionId={chat.id} file={open} onClose={() => showFile()} />
            <FindingList findings={findingsFor(open.path, published)} />
          </>
        ) : (
          <div className="flex flex-1 flex-col gap-2 overflow-y-auto p-2">
            <Loaded query={query} skeleton={<Skeleton className="m-2 w-1/2" />}>
              {(listing) => <FileList {...listing} published={published} />}
            </Loaded>
          </div>
        )}
      </TabPanel>
      <TabPanel value="preview" className="min-h-0 flex-1 overflow-y-auto p-4">
        {preview && <JsonTree value={preview} />}
      </TabPanel>
      {chat.workdir && (
        <p title={chat.workdir} className="flex items-center gap-2 border-t px-4 py-2 font-mono text-muted text-xs">
          <HardDrive role="img" aria-label="Working directory" className="size-3.5" />
          <span className="truncate">{chat.workdir}</span>
        </p>
      )}
    </Tabs>
  );
}

function FileList({ files, truncated, published }: { files: SessionFile[]; truncated: boolean; published?: Json }) {
  const [filter, setFilter] = useState("");
  if (files.length === 0) {
    return (
      <EmptyState
        className="my-auto"
        icon={FolderOpen}
        title="No files yet"
        description="What the agent and its hooks write shows up here."
      />
    );
  }
  const matching = files.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase()));
  const note = "px-2 pb-2 text-muted text-xs";
  return (
    <>
      {(files.length > 12 || filter) && (
        <Input
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          className="shrink-0"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul>
        {matching.slice(0, maxRows).map(({ path, size }) => {
          const Icon = imageTypeOf(path) ? FileImage : FileText;
          return (
            <li key={path} className="motion-safe:animate-appear">
              <button
                type="button"
                title={path}
                onClick={() => showFile(path)}
                className="menu-row w-full text-left hover:bg-hover focus-visible:bg-hover"
              >
                <Icon className="text-muted" />
                <span className="flex-1 truncate font-mono text-xs">{path}</span>
                <FindingCount findings={findingsFor(path, published)} />
                <span className="whitespace-nowrap text-muted text-xs tabular-nums">{formatBytes(size)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {matching.length === 0 && <p className={note}>No file has that in its name.</p>}
      {matching.length > maxRows && (
        <p className={note}>{matching.length - maxRows} more. Type above to narrow the list.</p>
      )}
      {truncated && <p className={note}>The folder holds more files than can be listed.</p>}
    </>
  );
}
