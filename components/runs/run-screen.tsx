"use client";

import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import { Canvas } from "@/components/canvas/canvas";
import { Loaded } from "@/components/data/loaded";
import { draw } from "@/components/pipelines/drawing";
import { localTime } from "@/components/pipelines/local-time";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusBadge } from "@/components/ui/status-badge";
import { TitleBar } from "@/components/ui/title-bar";
import { hasEnded, type RunView } from "@/lib/core/events/run-state";
import { FollowRun, useRun } from "./queries";
import { RunButton } from "./run-buttons";
import { durationOf, stepOfInterest, triggers } from "./run-words";
import { StepTimeline } from "./step-timeline";

export function RunScreen({ runId }: { runId: string }) {
  const query = useRun(runId);
  const screen = <Loaded query={query}>{(run) => <Run run={run} />}</Loaded>;
  return query.data ? screen : <Page>{screen}</Page>;
}

function Run({ run }: { run: RunView }) {
  const router = useRouter();
  // Until the person picks a step, or closes one, the page keeps up with the run.
  const openId = useSearchParams().get("step") ?? stepOfInterest(run);
  const open = (step = "") => history.replaceState(null, "", `?${new URLSearchParams({ step })}`);
  const { nodes, edges } = useMemo(() => {
    const { label: title, icon } = triggers[run.trigger];
    const time = run.dueAt ?? run.createdAt;
    const summary = time ? `${run.dueAt ? "Due " : ""}${localTime(time)}` : "";
    return draw(run.definition, { trigger: { title, icon, summary, badges: [] }, outcomes: run.steps });
  }, [run]);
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
      <div className="flex min-h-0 flex-1">
        <div className="flex w-5/12 max-w-2xl border-r max-lg:hidden">
          <Canvas
            label="Run graph"
            nodes={nodes}
            edges={edges}
            activeId={String(run.steps.findIndex(({ id }) => id === openId))}
            behaviour={{ activate: (nodeId) => open(run.steps[Number(nodeId ?? -1)]?.id) }}
          />
        </div>
        <div className="min-w-0 flex-1 overflow-y-auto">
          <Facts run={run} />
          {run.status === "failed" && !isExplained && (
            <Notice tone="danger" className="m-4">
              {run.error}
            </Notice>
          )}
          <StepTimeline run={run} openId={openId} onOpen={open} />
        </div>
      </div>
    </>
  );
}

function Facts({ run }: { run: RunView }) {
  const { createdAt, pipelineId, pipelineVersion, scheduleId, agent, sessionId, rerunOf } = run;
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
    Pipeline: pipelineId && link(`/pipelines/${pipelineId}/versions/${pipelineVersion}`, `Version ${pipelineVersion}`),
    Schedule: !pipelineId && scheduleId && link(`/pipelines/${scheduleId}`, "Open"),
    Chat: chatId && link(`/sessions/${chatId}`, agent?.appId ?? run.appId ?? "Open"),
    Id: <span className="font-mono text-xs">{run.runId}</span>,
    Repeats: rerunOf && link(`/runs/${rerunOf}`, "An earlier run"),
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
