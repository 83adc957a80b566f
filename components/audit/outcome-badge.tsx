import { CircleCheck, CircleHelp, CirclePlay, Eye, TimerOff, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { statuses } from "@/components/ui/status-badge";
import type { AuditRow } from "@/lib/core/audit/entry";
import { blockedIt } from "@/lib/core/events/words";

export const outcomeLooks = {
  ...statuses,
  admitted: { label: "Admitted", tone: "accent", icon: CirclePlay },
  asked: { label: "Asked", tone: "accent", icon: CircleHelp },
  approved: { label: "Approved", tone: "success", icon: CircleCheck },
  denied: { ...statuses.refused, label: "Denied" },
  expired: { label: "Expired", tone: "warning", icon: TimerOff },
  warned: { label: "Warned", tone: "warning", icon: TriangleAlert },
  watched: { label: "Watched", tone: "neutral", icon: Eye },
} as const;

/** A `gate` action's entry has the outcome `succeeded`, since the refusal is an entry of its own and is counted there. */
const blocked = { ...statuses.refused, label: "Blocked" };

export function OutcomeBadge({ row: { kind, outcome, tool, text } }: { row: AuditRow }) {
  const isBlock = kind === "hook" && outcome === "succeeded" && !tool && text === blockedIt;
  const { label, tone, icon: Icon } = isBlock ? blocked : outcomeLooks[outcome];
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
