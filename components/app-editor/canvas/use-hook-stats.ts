import { useMemo } from "react";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { useHookActivity } from "@/components/audit/queries";
import type { CardBadge } from "@/components/canvas/card";
import { formatMs } from "@/components/ui/format-ms";
import type { HookStats } from "@/lib/core/audit/stats";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** Returns badges with these hooks' total counts for the last 7 days. Hooks with no activity get none. */
export type StatsOf = (hookIds: string[]) => CardBadge[];

/** In a pack's editor, a hook's stats are those of all the apps that have it. */
export function useHookStats(): StatsOf {
  const appId = useAppEditor((state) => state.appId);
  const packName = useAppEditor((state) => state.packName);
  const hooks = useHookActivity("7d", packName ? "" : appId).data?.hooks;
  return useMemo(() => {
    const byId = new Map<string, HookStats[]>();
    for (const hook of hooks ?? []) byId.set(hook.hookId, [...(byId.get(hook.hookId) ?? []), hook]);
    return (hookIds) => badgesOf(hookIds.flatMap((id) => byId.get(packName ? `${packName}/${id}` : id) ?? []));
  }, [hooks, packName]);
}

function badgesOf(hooks: HookStats[]): CardBadge[] {
  const total = (of: (hook: HookStats) => number) => hooks.reduce((sum, hook) => sum + of(hook), 0);
  const count = (times: number, word: string, tone?: CardBadge["tone"]) =>
    times > 0 ? [{ label: `${compact.format(times)} ${word}`, tone, hint: `${times} ${word} in the last 7 days` }] : [];
  const fires = total((hook) => hook.fires);
  const failures = total((hook) => hook.failures);
  const watched = total((hook) => hook.watched);
  const totalMs = total((hook) => hook.meanMs * hook.fires);
  return [
    ...count(fires, "fired"),
    ...count(failures, "failed", "danger"),
    ...count(watched, "watched"),
    ...(fires > 0 ? [{ label: formatMs(totalMs / fires), hint: "The mean time of one fire" }] : []),
  ];
}
