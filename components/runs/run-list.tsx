"use client";

import { Activity, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { LoadedList } from "@/components/data/loaded-list";
import { LinkButton, Toggle } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { RowText } from "@/components/ui/row-text";
import { StatusIcon, statuses } from "@/components/ui/status-badge";
import type { RunSummary } from "@/lib/core/events/run-records";
import { type RunFilter, useRuns } from "./queries";
import { durationOf, triggers } from "./run-words";

const filters = ["running", "waiting", "succeeded", "failed", "cancelled"] as const;

/** All of the user's runs, or those `of` one pipeline or schedule. */
export function RunList({ of }: { of?: RunFilter }) {
  const asked = useSearchParams().get("status");
  const status = filters.find((each) => each === asked);
  const page = usePage();
  const query = useRuns({ ...of, ...(status && { status }) }, page);

  if (query.data?.runs.length === 0 && !query.isPlaceholderData && !status && page === 1) {
    const description = "A run appears here when you press Run now, a schedule is due or an agent starts a pipeline.";
    return (
      <EmptyState className="card" icon={Activity} title="No runs yet" description={description}>
        {!of && <LinkButton href="/pipelines">Go to Pipelines</LinkButton>}
      </EmptyState>
    );
  }

  return (
    <div className="flex flex-col gap-3">
      <fieldset aria-label="Status" className="flex flex-wrap gap-0.5 max-sm:*:px-1.5 max-sm:*:text-xs">
        {[undefined, ...filters].map((each) => (
          <Toggle
            key={each ?? "all"}
            isOn={each === status}
            onClick={() => history.pushState(null, "", each ? `?status=${each}` : location.pathname)}
          >
            {each ? statuses[each].label : "All"}
          </Toggle>
        ))}
      </fieldset>
      <LoadedList
        query={query}
        label="Runs"
        empty={{ icon: SearchX, title: "No run matches", description: "Try another status." }}
      >
        {({ runs }) => runs.map((run) => <Row key={run.runId} run={run} />)}
      </LoadedList>
    </div>
  );
}

function Row({ run }: { run: RunSummary }) {
  const { runId, name, status, error, createdAt } = run;
  const { label, icon: Icon } = triggers[run.trigger];
  return (
    <li>
      <Link href={`/runs/${runId}`} className="list-row">
        <StatusIcon status={status} />
        <RowText name={name} detail={error ? <Message text={error} /> : <span className="font-mono">{runId}</span>} />
        <span className="flex @max-xl:hidden w-28 items-center gap-1.5 text-muted text-xs">
          <Icon className="size-3.5!" /> {label}
        </span>
        <span className="@max-sm:hidden w-20 text-right text-muted text-xs tabular-nums">
          {durationOf(run) ?? statuses[status].label}
        </span>
        <RelativeTime date={createdAt} className="w-16 text-right text-muted text-xs" />
      </Link>
    </li>
  );
}
