"use client";

import { Check, CheckCheck, CircleAlert, Inbox as InboxIcon, Info, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { markReadAction } from "@/app/actions/inbox";
import type { Notification } from "@/app/api/responses";
import { Loaded } from "@/components/data/loaded";
import { LoadedList } from "@/components/data/loaded-list";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Section } from "@/components/ui/page-header";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { ApprovalCard } from "./approval-card";
import { AttachmentView } from "./attachment-view";
import { inboxKey, useApprovals, useInbox } from "./queries";

export function Approvals() {
  const [page, setPage] = useState(1);
  return (
    <Loaded query={useApprovals(page)} skeleton={null}>
      {({ approvals, hasMore }) =>
        (approvals.length > 0 || page > 1) && (
          <Section title="Waiting for you">
            {approvals.map((approval, index) => (
              <ApprovalCard key={approval.id} approval={approval} origin={approval} index={index} />
            ))}
            <div className="flex justify-end gap-2 empty:hidden">
              {page > 1 && (
                <Button size="sm" onClick={() => setPage(page - 1)}>
                  Previous approvals
                </Button>
              )}
              {hasMore && (
                <Button size="sm" onClick={() => setPage(page + 1)}>
                  More approvals
                </Button>
              )}
            </div>
          </Section>
        )
      }
    </Loaded>
  );
}

export function Notifications() {
  const query = useInbox(usePage());
  const mark = useAction(markReadAction, { invalidates: [inboxKey] });
  const markAll = Boolean(query.data?.unread) && (
    <Button size="sm" onClick={() => mark.mutate({})}>
      <CheckCheck /> Mark all read
    </Button>
  );
  return (
    <Section title="Notifications" actions={markAll}>
      <LoadedList
        query={query}
        label="Notifications"
        empty={{
          icon: InboxIcon,
          title: "No notifications",
          description: "Messages and files from your hooks, agents and pipelines arrive here.",
        }}
      >
        {({ notifications }) =>
          notifications.map((notification) => (
            <Row key={notification.id} {...notification} onRead={() => mark.mutate({ id: notification.id })} />
          ))
        }
      </LoadedList>
    </Section>
  );
}

const levels = {
  info: { icon: Info, colour: "text-accent" },
  warning: { icon: TriangleAlert, colour: "text-warning" },
  error: { icon: CircleAlert, colour: "text-danger" },
};

function Row({ onRead, ...notification }: Notification & { onRead(): void }) {
  const { title, message, level, tag, sessionId, runId, attachment, createdAt, readAt } = notification;
  const { icon: Icon, colour } = levels[level];
  return (
    <li className={cn("flex items-start gap-3 py-3 pr-3 pl-4", !readAt && "bg-accent/4")}>
      <Icon role="img" aria-label={level} className={cn("mt-0.5", colour)} />
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="flex items-center gap-2">
          <span className={cn("line-clamp-3 wrap-anywhere", !readAt && "font-semibold")}>{title}</span>
          {tag && <Badge>{tag}</Badge>}
        </p>
        <LongText text={message} start={600} className="block text-muted" />
        {attachment && (
          <div className="py-1.5">
            <AttachmentView attachment={attachment} />
          </div>
        )}
        <p className="flex gap-3 pt-0.5 text-muted text-xs">
          <RelativeTime date={createdAt} />
          {sessionId && (
            <Link href={`/sessions/${sessionId}`} className="link">
              Open the chat
            </Link>
          )}
          {runId && (
            <Link href={`/runs/${runId}`} className="link">
              Open the run
            </Link>
          )}
        </p>
      </div>
      {!readAt && <IconButton icon={Check} label="Mark read" onClick={onRead} />}
    </li>
  );
}
