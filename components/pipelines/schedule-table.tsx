"use client";

import { Bot, User } from "lucide-react";
import { useState } from "react";
import { Link } from "@/components/ui/link";
import type { ScheduleView } from "@/lib/core/events/run-records";
import { timingInWords } from "@/lib/core/spec/pipeline-graph/wording";
import { counted } from "@/lib/core/text";
import { PipelineMenu } from "./pipeline-menu";
import { NextRun, PauseButton } from "./schedule-status";

const wide = "@max-2xl:hidden";

export function ScheduleTable({ schedules }: { schedules: ScheduleView[] }) {
  const rows = useStableOrder(schedules);
  return (
    <div className="card @container overflow-hidden">
      <table aria-label="Schedules" className="w-full table-fixed text-left [&_:is(td,th):first-child]:pl-4">
        <thead className="border-b bg-panel text-muted text-xs">
          <tr className="h-8 *:font-medium">
            <th>Schedule</th>
            <th className="@2xl:w-36 w-24">Next run</th>
            <th className={`w-24 ${wide}`}>Runs left</th>
            <th className={`w-44 ${wide}`}>Made by</th>
            <th className="w-18">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((schedule) => (
            <Row key={schedule.scheduleId} schedule={schedule} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Keeps the rows in order. The server lists a paused schedule last, which would put another row under the pointer. */
function useStableOrder(schedules: ScheduleView[]): ScheduleView[] {
  const ids = schedules.map(({ scheduleId }) => scheduleId);
  const [order, setOrder] = useState(ids);
  if (ids.some((id) => !order.includes(id))) setOrder(ids);
  return schedules.toSorted((a, b) => order.indexOf(a.scheduleId) - order.indexOf(b.scheduleId));
}

function Row({ schedule }: { schedule: ScheduleView }) {
  const { scheduleId, pipelineId, name, timing, runsLeft, agent } = schedule;
  return (
    <tr className="h-14 transition-colors hover:bg-hover/60">
      <td className="py-2 pr-3">
        <Link href={`/pipelines/${pipelineId ?? scheduleId}`} className="block rounded">
          <span className="block truncate font-medium">{name}</span>
          <span className="block truncate text-muted text-xs">{timingInWords(timing)}</span>
          <span className="block @2xl:hidden truncate text-muted text-xs">
            By {agent?.appId ?? "you"}
            {runsLeft !== null && `, ${counted(runsLeft, "run")} left`}
          </span>
        </Link>
      </td>
      <td className="truncate">
        <NextRun schedule={schedule} />
      </td>
      <td className={`tabular-nums ${wide}`}>{runsLeft ?? <span className="text-muted">No end</span>}</td>
      <td className={`pr-3 ${wide}`}>
        <span className="flex items-center gap-1.5">
          {agent ? <Bot className="text-muted" /> : <User className="text-muted" />}
          {agent ? (
            <Link href={`/sessions/${agent.sessionId}`} title="Open the chat that made it" className="link truncate">
              {agent.appId}
            </Link>
          ) : (
            "You"
          )}
        </span>
      </td>
      <td>
        <div className="flex justify-end pr-3">
          <PauseButton schedule={schedule} />
          <PipelineMenu id={scheduleId} name={name} pipelineId={pipelineId} />
        </div>
      </td>
    </tr>
  );
}
