"use client";

import { MessageSquare, MessagesSquare } from "lucide-react";
import { titleOf, useChats } from "@/components/chat/queries";
import { Loaded } from "@/components/data/loaded";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { RowText } from "@/components/ui/row-text";
import { StatusBadge } from "@/components/ui/status-badge";

const shown = 5;

export function RecentChats() {
  return (
    <Loaded query={useChats("", 1)}>
      {({ sessions }) =>
        sessions.length === 0 ? (
          <EmptyState
            className="card py-8"
            icon={MessagesSquare}
            title="No chats yet"
            description="Open an app to start one."
          />
        ) : (
          <ul className="card divide-y overflow-hidden">
            {sessions.slice(0, shown).map((chat) => (
              <li key={chat.id}>
                <Link href={`/sessions/${chat.id}`} className="list-row">
                  <MessageSquare className="text-muted" />
                  <RowText name={titleOf(chat)} detail={chat.appName} />
                  {chat.status !== "idle" && <StatusBadge status={chat.status} />}
                  <RelativeTime date={chat.activeAt} className="text-muted text-xs" />
                </Link>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
