import { z } from "zod";
import { auditFilter, type Period, period, periods } from "@/lib/core/audit/filter";
import type { HookActivity } from "@/lib/core/audit/stats";
import type { TokenUsage } from "@/lib/core/audit/token-usage";
import { isSluiceError } from "@/lib/core/errors";
import { allHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import type { Actor } from "@/lib/services/accounts/actor";
import { loadApp } from "@/lib/store/apps/app-versions";
import { countByHook, countByTime } from "@/lib/store/audit/stats";
import { db } from "@/lib/store/db";
import { saveCounts } from "@/lib/store/usage/counts";
import { tokenTotals } from "@/lib/store/usage/tokens";
import { visibleTo } from "./entries";

export const statsQuery = z.object({ last: period.default("7d"), app: auditFilter.shape.app });

type FiguresQuery = z.output<typeof statsQuery>;

const bucketsIn: Record<Period, number> = { "1h": 30, "24h": 24, "7d": 28, "30d": 30 };

/** The buckets that a period is divided into. The last of them holds the present. */
function bucketsOf(last: Period) {
  const count = bucketsIn[last];
  const ms = (periods[last] * 3_600_000) / count;
  return { start: (Math.floor(Date.now() / ms) + 1 - count) * ms, count, ms };
}

export async function readActivity(actor: Actor, { last, app }: FiguresQuery) {
  await saveCounts();
  return { buckets: await countByTime(await visibleTo(actor, { app }), bucketsOf(last)) };
}

/** The tokens that were used. It covers the same time as `readActivity`, so that the two agree. */
export async function readTokenUsage(actor: Actor, { last, app }: FiguresQuery): Promise<TokenUsage> {
  await saveCounts();
  return tokenTotals({ ...(await visibleTo(actor, { app })), from: new Date(bucketsOf(last).start).toISOString() });
}

export async function readHookActivity(actor: Actor, query: FiguresQuery): Promise<HookActivity> {
  const hooks = await countByHook(await visibleTo(actor, query));
  const active = new Set(hooks.map(({ appId, hookId }) => `${appId}/${hookId}`));
  const silent = (await enabledHooks(query.app)).filter(({ appId, hookId }) => !active.has(`${appId}/${hookId}`));
  return { hooks, silent };
}

async function enabledHooks(onlyApp: string | undefined): Promise<HookActivity["silent"]> {
  const where = { id: onlyApp || undefined, deletedAt: null };
  const hooks: HookActivity["silent"] = [];
  for (const { id, version } of await db().app.findMany({ where, orderBy: { id: "asc" } })) {
    // An app whose file is no longer valid can't run, and its own page says why.
    const loaded = await loadApp(id, version).catch((error) => (isSluiceError(error) ? null : Promise.reject(error)));
    const all = loaded ? allHooksOf(loaded.app) : [];
    for (const hookId of new Set(all.filter((hook) => hook.enabled).map((hook) => hook.id)))
      hooks.push({ appId: id, hookId });
  }
  return hooks;
}
