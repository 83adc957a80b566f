"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { Toggle } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusBadge } from "@/components/ui/status-badge";
import { TitleBar } from "@/components/ui/title-bar";
import { hasEnded, type RunView } from "@/lib/core/events/run-view";
import { isRunId } from "@/lib/core/ids";
import { stepOfInterest } from "@/lib/core/spec/pipeline-graph/outcomes";
import { FollowRun, useRun } from "./queries";
import { RunButton } from "./run-buttons";
import { RunGraph } from "./run-graph";
import { durationOf, triggers } from "./run-words";
import { Value } from "./step-details";
import { StepTimeline } from "./step-timeline";

export function RunScreen({ runId }: { runId: string }) {
  const query = useRun(runId);
  const screen = <Loaded query={query}>{(run) => <Run run={run} />}</Loaded>;
  return query.data ? screen : <Page>{screen}</Page>;
}

const views = { steps: "Timeline", graph: "Graph" };

function Run({ run }: { run: RunView }) {
  const router = useRouter();
  // Until the person picks a step, or closes one, the page keeps up with the run.
  const openPath = useSearchParams().get("step") ?? stepOfInterest(run);
  const open = (step = "") => history.replaceState(null, "", `?${new URLSearchParams({ step })}`);
  // A narrow screen has room for only one of the two.
  const [view, setView] = useState("steps");
  const isExplained = run.steps.some(({ status }) => status === "failed");

  const title = (
    <>
      <h1 className="max-w-96 truncate font-semibold text-base">{run.name}</h1>
      <span role="status" className="flex">
        <StatusBadge status={run.status} />
      </span>
    </>
  );
  return (
    <>
      {!hasEnded(run.status) && <FollowRun runId={run.runId} />}
      <TitleBar parent={{ href: "/runs", label: "Runs" }} title={title}>
        <div className="ml-auto empty:hidden max-sm:w-full max-sm:pb-3">
          <RunButton run={run} onRepeated={(runId) => router.push(`/runs/${runId}`)} />
        </div>
      </TitleBar>
      <fieldset aria-label="View" className="flex gap-0.5 border-b px-3 py-1.5 lg:hidden">
        {Object.entries(views).map(([name, label]) => (
          <Toggle key={name} isOn={name === view} onClick={() => setView(name)}>
            {label}
          </Toggle>
        ))}
      </fieldset>
      <div className="flex min-h-0 flex-1">
        <div className={cn("flex max-lg:flex-1 lg:w-5/12 lg:border-r", view !== "graph" && "max-lg:hidden")}>
          <RunGraph
            run={run}
            openPath={openPath}
            onOpen={(path) => {
              open(path);
              if (path) setView("steps");
            }}
          />
        </div>
        <div className={cn("min-w-0 flex-1 overflow-y-auto", view !== "steps" && "max-lg:hidden")}>
          <Facts run={run} />
          {run.inputs && Object.keys(run.inputs).length > 0 && (
            <div className="border-b px-4 py-3 [&_.max-h-96]:max-h-36">
              <Value title="Inputs" value={run.inputs} />
            </div>
          )}
          {run.error && (run.status === "cancelled" || !isExplained) && (
            <Notice tone={run.status === "failed" ? "danger" : "warning"} className="m-4">
              {run.error}
            </Notice>
          )}
          {run.latestVersion && !run.rerunId && (
            <Notice className="m-4">
              {`This run used version ${run.pipelineVersion}, and the pipeline is now at version ${run.latestVersion}. Continuing with it reuses the steps and items that succeeded.`}
            </Notice>
          )}
          <StepTimeline run={run} openPath={openPath} onOpen={open} />
        </div>
      </div>
    </>
  );
}

function Facts({ run }: { run: RunView }) {
  const { createdAt, pipelineId, pipelineVersion, scheduleId, agent, sessionId, rerunOf, hook } = run;
  const chatId = agent?.sessionId ?? sessionId;
  const link = (href: string, text: string) => (
    <Link href={href} className="link">
      {text}
    </Link>
  );
  const facts: Record<string, ReactNode> = {
    Started: createdAt && <RelativeTime date={createdAt} />,
    Took: durationOf(run),
    Trigger: triggers[run.trigger].label,
    Hook:
      hook &&
      link(`/${isRunId(hook.streamId) ? "runs" : "sessions"}/${hook.streamId}`, `${hook.hookId} in ${hook.appId}`),
    Pipeline: pipelineId && link(`/pipelines/${pipelineId}/versions/${pipelineVersion}`, `Version ${pipelineVersion}`),
    Schedule: !pipelineId && scheduleId && link(`/pipelines/${scheduleId}`, "Open"),
    Chat: chatId && link(`/sessions/${chatId}`, agent?.appId ?? run.appId ?? "Open"),
    Id: <span className="font-mono text-xs">{run.runId}</span>,
    "Rerun of": rerunOf && link(`/runs/${rerunOf}`, "An earlier run"),
  };
  return (
    <dl className="flex flex-wrap gap-x-8 gap-y-2 border-b px-4 py-3">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
