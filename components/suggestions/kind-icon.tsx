import { Ban, CircleCheck, CircleDashed, type LucideIcon, Repeat, ShieldAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { type Tone, tones } from "@/components/ui/tones";
import type { SuggestionKind } from "@/lib/core/suggestions/suggestion";

const looks: Record<SuggestionKind, { icon: LucideIcon; tone: Tone; label: string }> = {
  skipped_step: { icon: Repeat, tone: "accent", label: "Skipped step" },
  unguarded: { icon: ShieldAlert, tone: "warning", label: "Unguarded calls" },
  always_denied: { icon: Ban, tone: "danger", label: "Always denied" },
  always_approved: { icon: CircleCheck, tone: "success", label: "Always approved" },
  idle_hook: { icon: CircleDashed, tone: "neutral", label: "Idle hook" },
};

export function KindIcon({ kind }: { kind: SuggestionKind }) {
  const { icon: Icon, tone, label } = looks[kind];
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={cn("grid size-7 shrink-0 place-items-center rounded-md", tones[tone].tint)}
    >
      <Icon className="size-4" />
    </span>
  );
}
