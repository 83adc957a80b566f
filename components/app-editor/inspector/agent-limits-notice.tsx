"use client";

import { useOffers } from "@/components/forms/offers";
import { Notice } from "@/components/ui/notice";
import { limitsOnHook } from "@/lib/core/agents/hook-limits";
import type { Hook } from "@/lib/core/spec/hooks/hook";

/** Names the outside agents that don't support a hook, in an app that serves outside agents. */
export function AgentLimitsNotice({ hook }: { hook: Hook }) {
  const { outsideTools = [] } = useOffers();
  const limits = outsideTools.length > 0 || hook.on === "needs_input" ? limitsOnHook(hook) : [];
  if (limits.length === 0) return null;

  return (
    <Notice tone="accent" title="Not every outside agent supports this hook">
      <ul className="space-y-1 text-xs">
        {limits.map((limit) => (
          <li key={limit}>{limit}</li>
        ))}
      </ul>
    </Notice>
  );
}
