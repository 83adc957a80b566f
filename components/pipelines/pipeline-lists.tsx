"use client";

import { Workflow } from "lucide-react";
import { Loaded } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page-header";
import { Pager, usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { RowText } from "@/components/ui/row-text";
import type { SavedPipeline } from "@/lib/core/events/run-records";
import { timingInWords } from "@/lib/core/spec/pipeline-graph/wording";
import { PipelineMenu } from "./pipeline-menu";
import { usePipelines, useSchedules } from "./queries";
import { ScheduleTable } from "./schedule-table";
import { StarterCards } from "./starter-cards";

export function PipelineLists() {
  const [page, schedulePage] = [usePage(), usePage("schedules")];
  const saved = usePipelines({ page });
  const scheduled = useSchedules({ page: schedulePage });
  const hasNoSchedules = scheduled.data?.schedules.length === 0 && schedulePage === 1;

  return (
    <Loaded query={saved}>
      {({ pipelines, hasMore }) => (
        <>
          {!hasNoSchedules && (
            <Section title="Schedules">
              <Loaded query={scheduled}>
                {({ schedules, hasMore }) => (
                  <>
                    <ScheduleTable schedules={schedules} />
                    <Pager name="schedules" hasMore={hasMore} />
                  </>
                )}
              </Loaded>
            </Section>
          )}
          {pipelines.length > 0 || page > 1 ? (
            <Section title="Saved pipelines">
              <ul aria-label="Saved pipelines" className="card divide-y overflow-hidden">
                {pipelines.map((pipeline) => (
                  <Row key={pipeline.id} {...pipeline} />
                ))}
              </ul>
              <Pager hasMore={hasMore} />
            </Section>
          ) : (
            <div className="flex flex-col gap-3">
              <EmptyState
                className="card"
                icon={Workflow}
                title="No saved pipelines yet"
                description="Create one with New pipeline, or open a starter below. What your agents schedule is listed on this page too."
              />
              <StarterCards />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function Row({ id, name, version, updatedAt, schedule }: SavedPipeline) {
  return (
    <li className="flex items-center pr-3 transition-colors hover:bg-hover/60">
      <Link href={`/pipelines/${id}`} className="list-row min-w-0 flex-1 bg-transparent!">
        <Workflow className="text-muted" />
        <RowText name={name} detail={timingInWords(schedule?.timing ?? {})} />
        <Badge className="font-mono">v{version}</Badge>
        <RelativeTime date={updatedAt} className="w-14 text-right text-muted text-xs max-sm:hidden" />
      </Link>
      <PipelineMenu id={id} name={name} />
    </li>
  );
}
