import { useMemo } from "react";
import { useHookActivity } from "@/components/audit/queries";
import type { CardBadge } from "@/components/canvas/card";
import { formatMs } from "@/components/chat/call-words";
import type { HookStats } from "@/lib/core/audit/stats";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** What each hook has done lately, by its id. A hook that has done nothing has no badges. */
export function useHookStats(appId: string): Record<string, CardBadge[]> {
  const hooks = useHookActivity("7d", appId).data?.hooks;
  return useMemo(() => Object.fromEntries(hooks?.map((hook) => [hook.hookId, badgesOf(hook)]) ?? []), [hooks]);
}

function badgesOf({ fires, failures, watched, meanMs }: HookStats): CardBadge[] {
  const count = (times: number, word: string, tone?: CardBadge["tone"]) =>
    times > 0 ? [{ label: `${compact.format(times)} ${word}`, tone, hint: `${times} ${word} in the last 7 days` }] : [];
  return [
    ...count(fires, "fired"),
    ...count(failures, "failed", "danger"),
    ...count(watched, "watched"),
    ...(fires > 0 ? [{ label: formatMs(meanMs), hint: "The mean time of one fire" }] : []),
  ];
}
