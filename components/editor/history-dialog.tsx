"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { Loaded } from "@/components/data/loaded";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { RelativeTime } from "@/components/ui/relative-time";
import type { VersionedStorage } from "./document-storage";
import { useEditor } from "./use-editor";
import { VersionComparison } from "./version-comparison";

export function HistoryDialog({ storage }: { storage: VersionedStorage }) {
  const [open, setOpen] = useState(false);
  const trigger = <IconButton icon={History} label="History" />;
  return (
    <Dialog
      title="History"
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
      className="h-[80dvh] max-w-4xl max-sm:top-4 max-sm:h-[calc(100dvh-2rem)] max-sm:max-h-none max-sm:p-4"
    >
      <Versions storage={storage} onRestored={() => setOpen(false)} />
    </Dialog>
  );
}

interface VersionsProps {
  storage: VersionedStorage;
  onRestored(): void;
}

function Versions({ storage, onRestored }: VersionsProps) {
  const base = useEditor((state) => state.base.version);
  const write = useEditor((state) => state.write);
  const [picked, pick] = useState(base);
  const list = useInfiniteQuery({
    queryKey: [...storage.queryKey, "versions", storage.id],
    queryFn: ({ pageParam }) => storage.history.versions(pageParam),
    initialPageParam: 1,
    getNextPageParam: ({ hasMore }, pages) => (hasMore ? pages.length + 1 : undefined),
    select: ({ pages }) => pages.flatMap(({ versions }) => versions),
  });

  function restore(text: string) {
    write(text);
    toast(`Version ${picked} is in the editor. Save to make it current, or undo.`);
    onRestored();
  }

  return (
    <div className="flex min-h-0 flex-1 gap-4 max-sm:flex-col">
      <div className="flex shrink-0 flex-col gap-0.5 overflow-y-auto max-sm:max-h-32 max-sm:border-b sm:w-52">
        <Loaded query={list}>
          {(versions) =>
            versions.map(({ version, author, note, createdAt }) => (
              <button
                key={version}
                type="button"
                aria-current={version === picked}
                onClick={() => pick(version)}
                className="rounded-md px-2.5 py-1.5 text-left hover:bg-hover/60 focus-visible:-outline-offset-2 aria-[current=true]:bg-hover"
              >
                <span className="flex items-baseline justify-between gap-2">
                  <span className="font-medium">Version {version}</span>
                  <RelativeTime date={createdAt} className="text-muted text-xs" />
                </span>
                <span className="block truncate text-muted text-xs">{author}</span>
                {note && <span className="wrap-anywhere block text-xs first-letter:uppercase">{note}</span>}
              </button>
            ))
          }
        </Loaded>
        {list.hasNextPage && (
          <Button size="sm" loading={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show older
          </Button>
        )}
      </div>
      <VersionComparison
        storage={storage}
        version={picked}
        versions={list.data?.map(({ version }) => version) ?? []}
        onRestore={restore}
      />
    </div>
  );
}
