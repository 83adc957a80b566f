"use client";

import { StepView, whoIsAsked } from "@/components/app-editor/dry-run/stages";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import { subjectOf } from "@/lib/core/events/words";
import type { Effect } from "@/lib/core/simulation/backtest/changes";
import type { ChangedDecision } from "@/lib/core/simulation/backtest/comparison";
import { kindLooks } from "./kinds";

export function ChangeRow({ change }: { change: ChangedDecision }) {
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
        <Side title="Saved version" effect={before} />
        <Side title="This draft" effect={after} />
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

function Side({ title, effect }: { title: string; effect: Effect }) {
  const steps = "action" in effect && effect.type !== "ruled" ? stepsWithIds("", { hookId: "", ...effect }) : [];
  return (
    <div className="min-w-0">
      <h3 className="font-medium text-muted">{title}</h3>
      <p>{effectInWords(effect)}</p>
      {steps.map(({ id, step }) => (
        <StepView key={id} step={step} outcome={{ type: "runs" }} />
      ))}
    </div>
  );
}

function effectInWords(effect: Effect): string {
  switch (effect.type) {
    case "fired":
      return "Fires.";
    case "watched":
      return "Only watches. It would do this:";
    case "skipped":
      return `Skipped: ${effect.reason}`;
    case "ruled":
      return `The rule fires (${effect.action}): ${effect.message}`;
    case "absent":
      return "Does nothing.";
    case "runs":
      return "It goes ahead.";
    case "asks":
      return `${whoIsAsked(effect)}. ${effect.reason}`;
    case "refused":
      return `It is refused. ${effect.reason}`;
  }
}
