"use client";

import { useSearchParams } from "next/navigation";
import { highlightNotes } from "@/components/app-editor/canvas/drawing";
import { useHookStats } from "@/components/app-editor/canvas/use-hook-stats";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { useForm } from "@/components/forms/form-context";
import { packLink } from "@/components/packs/queries";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Switch } from "@/components/ui/switch";
import { actionKinds } from "@/lib/core/spec/graph/event-support";
import { exceptedHookIds, switchPackHook } from "@/lib/core/spec/graph/pack-gestures";
import type { PlacedPack } from "@/lib/core/spec/graph/placed-packs";
import { conditionInWords } from "@/lib/core/spec/graph/wording";
import { hookEvents } from "@/lib/core/spec/hooks/events";
import { stepsOf } from "@/lib/core/spec/hooks/hook";
import { shortHookId } from "@/lib/core/spec/pack/read-pack";

/** A pack's hooks as one app has them, each with its switch and its counts. */
export function PackHookList({ placed }: { placed: PlacedPack }) {
  const { pack } = placed;
  const form = useForm();
  const tools = useAppEditor((state) => state.tools);
  const highlights = useAppEditor((state) => state.highlights);
  const statsOf = useHookStats();
  const linkedId = useSearchParams().get("hook");
  const excepted = exceptedHookIds(placed);
  if (pack.hooks.length === 0) return <p className="text-muted">It has no hooks yet.</p>;

  return (
    <ul aria-label="Hooks" className="card divide-y overflow-hidden">
      {pack.hooks.map(({ id, on, enabled, condition, action }) => {
        const shortId = shortHookId(id, pack.name);
        const isOffInPack = !enabled && !excepted.includes(id);
        const highlight = highlights[id] && highlightNotes[highlights[id].state];
        const stats = statsOf([id]);
        const actions = stepsOf(action).map(({ type }) => actionKinds.get(type)?.title ?? type);
        const summary = `${hookEvents[on].title} · ${actions.join(", ")} · ${conditionInWords(condition, tools)}`;
        return (
          <li
            key={id}
            aria-current={id === linkedId || undefined}
            className="space-y-1 px-2.5 py-2 aria-[current]:bg-accent/5"
          >
            <div className="flex items-center justify-between gap-2">
              <Link
                href={packLink(pack.name, shortId)}
                className={cn(
                  "truncate rounded font-medium font-mono text-xs hover:underline",
                  !enabled && "text-muted",
                )}
              >
                {shortId}
              </Link>
              <Switch
                aria-label={id}
                checked={enabled}
                disabled={pack.required || isOffInPack}
                onCheckedChange={() => form.edit(switchPackHook(placed, id))}
              />
            </div>
            <p title={summary} className="wrap-anywhere line-clamp-2 text-muted text-xs">
              {summary}
            </p>
            <div className="flex flex-wrap gap-1">
              {highlight && <Badge tone={highlight.tone}>{highlight.word}</Badge>}
              {isOffInPack && <Badge tone="warning">Off in the pack</Badge>}
              {stats.length === 0 && <Badge title="In the last 7 days">0 fired</Badge>}
              {stats.map(({ label, tone, hint }) => (
                <Badge key={label} tone={tone} title={hint}>
                  {label}
                </Badge>
              ))}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
