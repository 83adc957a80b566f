"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowLeft, Download, FileQuestion } from "lucide-react";
import { useState } from "react";
import type { SessionFile } from "@/app/api/responses";
import { fetchText } from "@/components/data/fetch-json";
import { Loaded } from "@/components/data/loaded";
import { Button, IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { LongText } from "@/components/ui/long-text";
import { Markdown } from "@/components/ui/markdown";
import { Skeleton } from "@/components/ui/skeleton";
import { imageTypeOf, isHtml, isMarkdown } from "@/lib/core/file-types";
import { formatBytes } from "@/lib/core/limits";
import { sessionPath } from "./queries";

const maxBytes = 2 * 1024 * 1024;

export function FileViewer({ sessionId, file, onClose }: { sessionId: string; file: SessionFile; onClose(): void }) {
  const [asSource, setAsSource] = useState(false);
  const { path, size, updatedAt } = file;
  // The version in the address makes an image or a frame load again when the file changes.
  const url = `${sessionPath(sessionId)}/files/${path.split("/").map(encodeURIComponent).join("/")}?v=${size}-${Date.parse(updatedAt)}`;

  function content() {
    if (imageTypeOf(path)) {
      return <img src={url} alt={path} className="m-auto max-w-full p-4" />;
    }
    if (size > maxBytes)
      return <EmptyState icon={FileQuestion} title="Too large to show" description="Download it instead." />;
    if (!isHtml(path) || asSource) return <Text url={url} asMarkdown={isMarkdown(path) && !asSource} />;
    return (
      <>
        <iframe title={path} src={`${url}&inline=true`} sandbox="" className="w-full flex-1 bg-white" />
        <p className="border-t px-4 py-1.5 text-muted text-xs">Shown without scripts or anything from the network.</p>
      </>
    );
  }

  return (
    <section data-viewer aria-label={path} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-1.5 border-b px-2">
        <IconButton icon={ArrowLeft} label="All files" onClick={onClose} />
        <h2 className="truncate font-mono text-xs">{path}</h2>
        <span className="flex-1 whitespace-nowrap text-muted text-xs">{formatBytes(size)}</span>
        {(isHtml(path) || isMarkdown(path)) && (
          <Button variant="ghost" size="sm" onClick={() => setAsSource(!asSource)}>
            {asSource ? "Preview" : "Source"}
          </Button>
        )}
        <IconButton label="Download" asChild>
          <a href={url} download>
            <Download />
          </a>
        </IconButton>
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto bg-page">{content()}</div>
    </section>
  );
}

function Text({ url, asMarkdown }: { url: string; asMarkdown: boolean }) {
  const query = useQuery({
    queryKey: ["session-file", url],
    queryFn: () => fetchText(url),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <div className="p-4">
      <Loaded query={query} skeleton={<Skeleton className="w-2/3" />}>
        {(text) => {
          if (text.includes("\0"))
            return <EmptyState icon={FileQuestion} title="Not a text file" description="Download it instead." />;
          if (text === "") return <p className="text-muted">This file is empty.</p>;
          return asMarkdown ? (
            <Markdown text={text} />
          ) : (
            <LongText text={text} start={100_000} className="block font-mono text-xs leading-5" />
          );
        }}
      </Loaded>
    </div>
  );
}
