import { type ChangeKind, changeKinds } from "@/lib/core/simulation/backtest/changes";
import type { KindCounts } from "@/lib/core/simulation/backtest/comparison";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type AppBacktest, compareWithSaved } from "@/lib/services/apps/backtest";
import { checkPack } from "./check-pack";
import { type BrokenFollower, readFollowersOfDraft } from "./followers";

/** The totals are over all of `apps`. */
export interface PackBacktest extends Pick<AppBacktest, "callsReplayed" | "changedCalls" | "changedEvents" | "kinds"> {
  /** Each app that would get a new version, with what would change in it. The most changed come first. */
  apps: (AppBacktest & { appId: string; name: string })[];
  /** The apps that the draft would make invalid. While there is one, it can't be saved. */
  broken: BrokenFollower[];
}

/** How many changes are listed for one app, so that the answer stays small however many apps there are. */
const listedChanges = 50;

/** Replays the history of each app that the draft would reach, as it is and with the draft. It runs and stores nothing. */
export async function backtestPack(
  actor: Actor,
  { name, yaml }: { name: string; yaml: string },
): Promise<PackBacktest> {
  requireAdmin(actor, "backtest packs");
  const { followers, broken } = await readFollowersOfDraft(checkPack(yaml, name).pack, yaml);

  const apps: PackBacktest["apps"] = [];
  for (const { app, version } of followers) {
    const result = await compareWithSaved(app, version);
    const changes = result.changes.slice(0, listedChanges);
    const hasMore = result.hasMore || changes.length < result.changes.length;
    apps.push({ appId: app.app.app_id, name: app.app.name, ...result, changes, hasMore });
  }
  apps.sort((a, b) => b.changedCalls + b.changedEvents - (a.changedCalls + a.changedEvents));

  const total = (count: (app: AppBacktest) => number) => apps.reduce((sum, app) => sum + count(app), 0);
  const totalOfKind = (kind: ChangeKind) => [kind, total(({ kinds }) => kinds[kind] ?? 0)] as const;
  const kinds: KindCounts = Object.fromEntries(changeKinds.map(totalOfKind).filter(([, count]) => count > 0));
  return {
    callsReplayed: total((app) => app.callsReplayed),
    changedCalls: total((app) => app.changedCalls),
    changedEvents: total((app) => app.changedEvents),
    kinds,
    apps,
    broken,
  };
}
