"use client";

import { MessageSquare, MessagesSquare } from "lucide-react";
import type { ChatSummary } from "@/app/api/responses";
import { SearchedList } from "@/components/data/searched-list";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { useSearch } from "@/components/ui/list-search";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { RowText } from "@/components/ui/row-text";
import { StatusBadge } from "@/components/ui/status-badge";
import { ChatMenu } from "./chat-menu";
import { ClientBadge, clientName } from "./client-badge";
import { titleOf, useChats } from "./queries";

export function ChatList() {
  const search = useSearch();
  const page = usePage();
  const query = useChats(search, page);

  if (query.data?.sessions.length === 0 && !query.isPlaceholderData && !search && page === 1) {
    return (
      <EmptyState
        className="card"
        icon={MessagesSquare}
        title="No chats yet"
        description="A chat is with one app. Pick an app or an example to start."
      >
        <LinkButton href="/apps">Go to Apps</LinkButton>
      </EmptyState>
    );
  }

  return (
    <SearchedList query={query} noun="chat" label="Chats">
      {({ sessions }) =>
        sessions.map((chat) => (
          <li key={chat.id} className="flex items-center pr-3 transition-colors hover:bg-hover/60">
            <Link href={`/sessions/${chat.id}`} className="list-row min-w-0 flex-1 bg-transparent!">
              <MessageSquare className="text-muted" />
              <RowText
                name={titleOf(chat)}
                detail={
                  <>
                    {chat.appId}
                    {chat.client && <span className="sm:hidden"> · {clientName(chat.client)}</span>}
                  </>
                }
                isCode
              />
              <span className="contents max-sm:hidden">
                <ClientBadge client={chat.client} />
              </span>
              <ChatStatus chat={chat} />
              <RelativeTime date={chat.activeAt} className="text-muted text-xs" />
            </Link>
            <ChatMenu chat={chat} />
          </li>
        ))
      }
    </SearchedList>
  );
}

export function ChatStatus({ chat: { status, ended, imported } }: { chat: ChatSummary }) {
  if (status !== "idle") return <StatusBadge status={status} />;
  return ended ? <Badge>{imported ? "Imported" : "Ended"}</Badge> : null;
}
