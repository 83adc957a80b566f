import { AlarmClock, Bot, FlaskConical, type LucideIcon, Terminal, User, Webhook, Zap } from "lucide-react";
import { formatMs } from "@/components/ui/format-ms";
import type { Trigger } from "@/lib/core/events/run-events";
import type { RunView } from "@/lib/core/events/run-view";

export const triggers: Record<Trigger, { label: string; icon: LucideIcon }> = {
  person: { label: "By hand", icon: User },
  call: { label: "A tool call", icon: Terminal },
  agent: { label: "By an agent", icon: Bot },
  schedule: { label: "On schedule", icon: AlarmClock },
  webhook: { label: "By a webhook", icon: Webhook },
  hook: { label: "By a hook", icon: Zap },
  try: { label: "One step, tried alone", icon: FlaskConical },
};

export function durationOf({ createdAt, endedAt }: Pick<RunView, "createdAt" | "endedAt">): string | undefined {
  return createdAt && endedAt ? formatMs(Date.parse(endedAt) - Date.parse(createdAt)) : undefined;
}
