"use client";

import Link from "next/link";
import { StepView } from "@/components/app-editor/dry-run/stages";
import { subjectOf } from "@/components/chat/call-words";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { RelativeTime } from "@/components/ui/relative-time";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { Stance } from "@/lib/core/simulation/backtest/changes";
import type { Change } from "@/lib/core/simulation/backtest/comparison";
import { kindLooks } from "./kinds";

export function ChangeRow({ change }: { change: Change }) {
  const { kind, subject, params, at, sessionId, before, after } = change;
  return (
    <Disclosure
      summary={
        <>
          <Badge tone={kindLooks[kind].tone}>{kindLooks[kind].words}</Badge>
          <span className="font-medium text-ink">{subject}</span>
          <span className="truncate font-mono">{subjectOf(params ?? {})}</span>
        </>
      }
    >
      <div className="wrap-anywhere grid grid-cols-2 gap-3 text-xs/5">
        <Side title="Saved version" stance={before} />
        <Side title="This draft" stance={after} />
      </div>
      <p className="text-muted text-xs">
        <RelativeTime date={at} /> ·{" "}
        <Link className="rounded text-accent hover:underline" href={`/audit?session=${sessionId}`} target="_blank">
          Open in the audit log
        </Link>
      </p>
    </Disclosure>
  );
}

function Side({ title, stance }: { title: string; stance: Stance }) {
  const steps = "action" in stance && stance.type !== "ruled" ? stepsWithIds("", { hookId: "", ...stance }) : [];
  return (
    <div className="min-w-0">
      <h3 className="font-medium text-muted">{title}</h3>
      <p>{stanceInWords(stance)}</p>
      {steps.map(({ id, step }) => (
        <StepView key={id} step={step} fate={{ type: "runs" }} />
      ))}
    </div>
  );
}

function stanceInWords(stance: Stance): string {
  switch (stance.type) {
    case "fired":
      return "Fires.";
    case "watched":
      return "Only watches. It would do this:";
    case "skipped":
      return `Skipped: ${stance.reason}`;
    case "ruled":
      return `The rule fires (${stance.action}): ${stance.message}`;
    case "absent":
      return "Does nothing.";
    case "runs":
      return "The call runs.";
    case "asks":
      return `A person is asked. ${stance.reason}`;
    case "refused":
      return `The call is refused. ${stance.reason}`;
  }
}
