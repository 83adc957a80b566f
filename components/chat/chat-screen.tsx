"use client";

import { useQueryClient } from "@tanstack/react-query";
import { CornerLeftUp, FlaskConical, PanelRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useRef, useState } from "react";
import type { Chat } from "@/app/api/responses";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { DialogOverlay } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import { ChatStatus } from "./chat-list";
import { ChatMenu } from "./chat-menu";
import { ClientBadge } from "./client-badge";
import { Conversation } from "./conversation";
import { FilesPane, useFiles } from "./files-pane";
import { filesKey, titleOf, useChat } from "./queries";

const changesFiles = new Set(["call.finished", "turn.ended"]);
const refreshMs = 200;

export function ChatScreen({ initial }: { initial: Chat }) {
  const router = useRouter();
  const client = useQueryClient();
  const chat = useChat(initial.id, initial).data ?? initial;
  const fileCount = useFiles(chat.id).data?.files.length;
  const [paneShown, setPaneShown] = useState(!initial.imported);
  const [sheetShown, setSheetShown] = useState(false);
  const refreshDue = useRef(false);

  /** Reloads the list of files after a short delay, so that a burst of calls causes only one request. */
  function refreshFiles({ type }: PreviewEvent) {
    if (!changesFiles.has(type) || refreshDue.current) return;
    refreshDue.current = true;
    setTimeout(() => {
      refreshDue.current = false;
      client.invalidateQueries({ queryKey: filesKey(chat.id) });
    }, refreshMs);
  }

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <header className="flex h-12 shrink-0 items-center gap-2 border-b pr-2 pl-4">
          <Link
            href={`/apps/${chat.appId}`}
            className="max-w-48 shrink-0 truncate rounded text-muted hover:text-ink max-sm:hidden"
          >
            {chat.appName}
          </Link>
          <span aria-hidden className="text-line-strong max-sm:hidden">
            /
          </span>
          {chat.parentId && (
            <IconButton label="Open the chat that started this one" asChild>
              <Link href={`/sessions/${chat.parentId}`}>
                <CornerLeftUp />
              </Link>
            </IconButton>
          )}
          <h1 className="truncate font-medium">{titleOf(chat)}</h1>
          <ClientBadge client={chat.client} />
          <ChatStatus chat={chat} />
          <div className="flex-1" />
          {chat.model && (
            <Badge className="max-sm:hidden">
              {chat.model.split("/")[0] === "demo" ? (
                <>
                  <FlaskConical /> Demo model
                </>
              ) : (
                <span className="max-w-56 truncate font-mono">{chat.model}</span>
              )}
            </Badge>
          )}
          {!chat.imported && (
            <>
              <Button size="sm" className="lg:hidden" onClick={() => setSheetShown(true)}>
                Files {Boolean(fileCount) && <span className="text-accent tabular-nums">{fileCount}</span>}
              </Button>
              <IconButton
                icon={PanelRight}
                label={paneShown ? "Hide the side pane" : "Show the side pane"}
                className="max-lg:hidden"
                onClick={() => setPaneShown(!paneShown)}
              />
            </>
          )}
          <ChatMenu chat={chat} onDeleted={() => router.replace("/sessions")} />
        </header>
        <Conversation sessionId={chat.id} onEvent={refreshFiles} />
      </div>
      {paneShown && (
        <aside
          aria-label="Files"
          className="flex w-72 flex-col border-l bg-panel has-data-viewer:w-2/5 max-lg:hidden xl:w-80"
        >
          <FilesPane chat={chat} />
        </aside>
      )}
      <Dialog.Root open={sheetShown} onOpenChange={setSheetShown}>
        <Dialog.Portal>
          <DialogOverlay />
          <Dialog.Content
            aria-describedby={undefined}
            className="floating fixed inset-x-0 bottom-0 flex h-[80dvh] flex-col overflow-hidden rounded-b-none bg-panel"
          >
            <Dialog.Title className="sr-only">Files</Dialog.Title>
            <FilesPane chat={chat} />
            <Dialog.Close asChild>
              <Button variant="ghost" className="absolute top-2 right-2">
                Done
              </Button>
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </div>
  );
}
