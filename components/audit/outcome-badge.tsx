import { CircleCheck, CircleHelp, CirclePlay, Eye, TimerOff, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { statuses } from "@/components/ui/status-badge";
import type { Outcome } from "@/lib/core/audit/entry";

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

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { label, tone, icon: Icon } = outcomeLooks[outcome];
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
