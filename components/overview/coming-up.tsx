"use client";

import { CalendarClock, Hand, type LucideIcon } from "lucide-react";
import { Loaded } from "@/components/data/loaded";
import { useApprovals } from "@/components/inbox/queries";
import { useSchedules } from "@/components/pipelines/queries";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { subjectOf } from "@/lib/core/events/words";

const shown = 5;

export function PendingApprovals() {
  return (
    <Loaded query={useApprovals()}>
      {({ approvals }) => (
        <Upcoming
          icon={Hand}
          none="Nothing waits for you."
          items={approvals.map(({ id, tool, params, expiresAt }) => ({
            id,
            href: "/inbox",
            title: `${tool} ${subjectOf(params)}`,
            verb: "expires",
            at: expiresAt,
          }))}
        />
      )}
    </Loaded>
  );
}

export function NextRuns() {
  return (
    <Loaded query={useSchedules({ limit: shown })}>
      {({ schedules }) => (
        <Upcoming
          icon={CalendarClock}
          none="No run is due. Give a pipeline a schedule to see it here."
          items={schedules.flatMap(({ scheduleId: id, pipelineId, name: title, nextRunAt: at }) =>
            at ? [{ id, href: `/pipelines/${pipelineId ?? id}`, title, verb: "runs", at }] : [],
          )}
        />
      )}
    </Loaded>
  );
}

interface UpcomingProps {
  icon: LucideIcon;
  none: string;
  items: { id: string; href: string; title: string; verb: string; at: string }[];
}

function Upcoming({ icon: Icon, none, items }: UpcomingProps) {
  return (
    <ul className="card divide-y overflow-hidden">
      {items.length === 0 && (
        <li className="list-row text-muted">
          <Icon /> {none}
        </li>
      )}
      {items.slice(0, shown).map(({ id, href, title, verb, at }) => (
        <li key={id}>
          <Link href={href} className="list-row">
            <Icon className="text-muted" />
            <span className="min-w-0 flex-1 truncate font-medium">{title}</span>
            <span className="text-muted text-xs">
              {verb} <RelativeTime date={at} upcoming />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
