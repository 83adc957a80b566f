"use client";

import { useQueryClient } from "@tanstack/react-query";
import { Maximize2, RotateCcw } from "lucide-react";
import { useEffect } from "react";
import { createSessionAction } from "@/app/actions/sessions";
import { Conversation } from "@/components/chat/conversation";
import { sessionsKey } from "@/components/chat/queries";
import { useAction } from "@/components/data/use-action";
import { PaneHeader } from "@/components/editor/pane-header";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { StoredEvent } from "@/lib/core/events/types";
import { highlightsAfter } from "./highlights";
import { useAppEditor, useAppStore } from "./use-app-editor";
import { recordedCallsKey } from "./use-recorded-calls";

/** The chat in the editor's drawer. Its state is kept outside the drawer, so that reopening shows the same chat. */
export function useEditorChat() {
  const appId = useAppEditor((state) => state.appId);
  const create = useAction(createSessionAction, { invalidates: [sessionsKey], onError: "inline" });
  return {
    sessionId: create.data?.id,
    error: create.error?.message,
    isStarting: create.isPending,
    start: () => create.mutate({ appId }),
  };
}

export function ChatDrawer({ chat, onClose }: { chat: ReturnType<typeof useEditorChat>; onClose(): void }) {
  const store = useAppStore();
  const client = useQueryClient();
  const isUnsaved = useAppEditor(({ text, base }) => text !== base.text);
  useEffect(() => () => store.setState({ highlights: {} }), [store]);

  function handleEvent(event: StoredEvent) {
    store.setState(({ highlights, app }) => ({ highlights: highlightsAfter(highlights, event, app) }));
    if (event.type === "turn.ended") client.invalidateQueries({ queryKey: recordedCallsKey });
  }

  return (
    <section aria-label="Chat" data-apart-from-file className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title="Chat" onClose={onClose}>
        {isUnsaved ? (
          <Badge tone="warning">Save to try your changes</Badge>
        ) : (
          <span className="truncate text-muted text-xs">Runs the saved app for real</span>
        )}
        <IconButton
          icon={RotateCcw}
          label="Start over"
          className="ml-auto"
          loading={chat.isStarting}
          onClick={chat.start}
        />
        {chat.sessionId && (
          <IconButton label="Open with its files" asChild>
            <Link href={`/sessions/${chat.sessionId}`}>
              <Maximize2 className="size-3.5" />
            </Link>
          </IconButton>
        )}
      </PaneHeader>
      {chat.error && (
        <Notice tone="danger" className="m-3">
          {chat.error}
        </Notice>
      )}
      {chat.sessionId && <Conversation sessionId={chat.sessionId} onEvent={handleEvent} />}
    </section>
  );
}
