"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowDown, History } from "lucide-react";
import { useMemo } from "react";
import { sendMessageAction } from "@/app/actions/sessions";
import type { Chat } from "@/app/api/responses";
import { useConnection } from "@/components/data/connection";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { inboxKey } from "@/components/inbox/queries";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import { transcriptOf } from "@/lib/core/events/transcript";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import { ChatContext } from "./chat-context";
import { Composer } from "./composer";
import { Greeting } from "./greeting";
import { NewChatButton } from "./new-chat";
import { sessionsKey, useChat } from "./queries";
import { TranscriptView } from "./transcript-view";
import { type EventPage, fetchEventsBefore, useChatEvents } from "./use-chat-events";
import { useFollowEnd } from "./use-follow-end";

interface ConversationProps {
  sessionId: string;
  /** Called once for each new event, in order. A large event is clipped. */
  onEvent?(event: PreviewEvent): void;
}

const column = "mx-auto w-full max-w-3xl px-4 md:px-6";
const changesChat = /^(message\.queued|turn\.ended|approval\.|end\.|session\.)/;

/** A chat's transcript and composer. It fills a flex column: a page, or a drawer. */
export function Conversation({ sessionId, onEvent }: ConversationProps) {
  const chat = useChat(sessionId);
  const tail = useQuery({
    queryKey: ["session-tail", sessionId],
    queryFn: () => fetchEventsBefore(sessionId),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (chat.data && tail.data) return <Live key={sessionId} chat={chat.data} tail={tail.data} onEvent={onEvent} />;

  const skeleton = <Skeleton className="ml-auto h-9 w-1/2 rounded-2xl" />;
  return (
    <div className={`${column} py-6`}>
      <Loaded<unknown> query={chat.data ? tail : chat} skeleton={skeleton}>
        {() => skeleton}
      </Loaded>
    </div>
  );
}

function Live({ chat, tail, onEvent }: { chat: Chat; tail: EventPage } & Pick<ConversationProps, "onEvent">) {
  const sessionId = chat.id;
  const client = useQueryClient();
  const { events, draft, warning, hasEarlier, earlier, loadWhole } = useChatEvents(sessionId, tail, (event) => {
    if (changesChat.test(event.type)) client.invalidateQueries({ queryKey: sessionsKey });
    if (event.type.startsWith("approval.")) client.invalidateQueries({ queryKey: inboxKey });
    onEvent?.(event);
  });
  const isConnected = useConnection() === "connected";
  const transcript = useMemo(() => transcriptOf(events), [events]);
  const status = transcript.status ?? chat.status;
  const context = useMemo(() => ({ sessionId, appId: chat.appId, loadWhole }), [sessionId, chat.appId, loadWhole]);
  const scroll = useFollowEnd(events[0]?.seq);
  const send = useAction(sendMessageAction, { onSuccess: scroll.toEnd });
  // The key names the button that was pressed, so the same button in a second tab sends no second message.
  const sendText =
    chat.ended || chat.client || send.isPending
      ? undefined
      : (text: string, idempotencyKey: string) => send.mutate({ sessionId, text, idempotencyKey });
  const isNew = !hasEarlier && !events.some(({ type }) => type === "message.queued" || type === "event.arrived");

  return (
    <ChatContext value={context}>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <div ref={scroll.viewport} className="relative min-h-0 flex-1 overflow-y-auto [overflow-anchor:none]">
          <div ref={scroll.content} className={`${column} flex min-h-full flex-col gap-3 py-6`}>
            {hasEarlier && (
              <Button size="sm" className="self-center" loading={earlier.isPending} onClick={() => earlier.mutate()}>
                <History /> Show earlier
              </Button>
            )}
            {!hasEarlier && !chat.client && <Greeting chat={chat} isNew={isNew} onPick={sendText} />}
            <TranscriptView transcript={transcript} draft={draft} running={status === "running"} onResend={sendText} />
          </div>
        </div>
        <div className={`${column} relative flex flex-col gap-2 pb-4`}>
          {scroll.isAway && (
            <IconButton
              icon={ArrowDown}
              label="Jump to the end"
              variant="secondary"
              className="absolute -top-10 self-center rounded-full"
              onClick={scroll.toEnd}
            />
          )}
          {warning && isConnected && <Notice tone="warning">{warning}</Notice>}
          {chat.imported ? (
            <Notice className="py-3">This chat was imported from the agent's transcript. No hook ran on it.</Notice>
          ) : chat.client ? (
            <Notice className="py-3">
              {chat.ended
                ? "The outside agent's chat has ended."
                : "This chat belongs to an outside agent. Its calls show here as it makes them."}
            </Notice>
          ) : chat.ended ? (
            <Notice action={<NewChatButton appId={chat.appId} />} className="py-3">
              This chat has ended, and takes no more messages.
            </Notice>
          ) : (
            <Composer chat={chat} busy={status !== "idle"} context={transcript.context} onSent={scroll.toEnd} />
          )}
        </div>
      </div>
    </ChatContext>
  );
}
