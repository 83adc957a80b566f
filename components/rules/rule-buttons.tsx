"use client";

import { Ban, CircleCheck, Hand } from "lucide-react";
import { useIsAdmin } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { type RuleEffect, ruleEffects } from "@/lib/core/drafting/proposed-draft";
import { BreadthForm } from "./breadth-form";

const icons = { block: Ban, ask: Hand, allow: CircleCheck };

/** The kinds of rule to offer for a call. `allow` applies only if it needed approval or a hook refused it. */
export function effectsFor({ wasStopped }: { wasStopped: boolean }): RuleEffect[] {
  return wasStopped ? ["block", "ask", "allow"] : ["block", "ask"];
}

interface RuleButtonsProps {
  /** Any event about the call. */
  entry: { streamId: string; seq: number };
  effects: RuleEffect[];
  className?: string;
}

/** Lets an admin draft a rule from a call. */
export function RuleButtons({ entry: { streamId, seq }, effects, className }: RuleButtonsProps) {
  if (!useIsAdmin()) return null;
  return (
    <div className={cn("flex flex-wrap items-center gap-x-2 gap-y-1.5", className)}>
      <span className="mr-1 text-muted text-xs">From now on</span>
      {effects.map((effect) => (
        <RuleDialog key={effect} effect={effect} path={`/api/v1/audit/entries/${streamId}/${seq}/rule`} />
      ))}
    </div>
  );
}

function RuleDialog({ effect, path }: { effect: RuleEffect; path: string }) {
  const { label } = ruleEffects[effect];
  const Icon = icons[effect];
  return (
    <Dialog
      title={label}
      description="Sluice drafts the rule, with a test, and opens it in the app's editor. Nothing changes until you save it."
      className="max-w-lg"
      trigger={
        <Button size="sm">
          <Icon className="text-muted" /> {label}
        </Button>
      }
    >
      <BreadthForm effect={effect} path={path} />
    </Dialog>
  );
}
