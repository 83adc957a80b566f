"use client";

import { Inbox } from "lucide-react";
import type { IncomingEvent } from "@/app/api/responses";
import { auditLink } from "@/components/audit/address";
import { LoadedList } from "@/components/data/loaded-list";
import { useList } from "@/components/data/use-json";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page-header";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusIcon, statuses } from "@/components/ui/status-badge";

export function IncomingEvents({ appId }: { appId: string }) {
  const page = usePage("events");
  const path = `/api/v1/apps/${appId}/incoming-events`;
  const query = useList<{ events: IncomingEvent[] }>(["events"], path, { limit: 10, page }, { refetchInterval: 3000 });

  return (
    <Section
      title="Incoming events"
      description="Each event that passed its provider's filter, and the chat that it went to."
    >
      <LoadedList
        query={query}
        label="Incoming events"
        pageName="events"
        empty={{
          icon: Inbox,
          title: "No events yet",
          description:
            "A request to a provider's address, or a schedule that is due, starts a turn and is listed here.",
        }}
      >
        {({ events }) => events.map((event) => <EventRow key={event.turnId} {...event} />)}
      </LoadedList>
    </Section>
  );
}

function EventRow({ provider, status, text, sessionId, sessionName, isOwn, createdAt }: IncomingEvent) {
  return (
    <li className="flex items-start gap-3 px-4 py-3">
      <StatusIcon status={status === "dropped" ? "refused" : status} className="mt-0.5" />
      <div className="min-w-0 flex-1 space-y-1">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium font-mono">{provider}</span>
          <span className="text-muted text-xs">
            <RelativeTime date={createdAt} /> · {status === "dropped" ? "Started no turn" : statuses[status].label}
          </span>
        </p>
        <p className="wrap-anywhere line-clamp-2">{text}</p>
        <p className="truncate text-muted text-xs">
          {isOwn ? "Chat: " : "Another person's chat, in the audit log: "}
          <Link
            href={isOwn ? `/sessions/${sessionId}` : auditLink({ session: sessionId })}
            className="underline underline-offset-2"
          >
            {sessionName || "Untitled chat"}
          </Link>
        </p>
      </div>
    </li>
  );
}
