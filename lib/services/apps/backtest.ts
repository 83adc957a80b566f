import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { limits } from "@/lib/core/limits";
import { type Backtest, Comparison } from "@/lib/core/simulation/backtest/comparison";
import { type Occurrence, Recording } from "@/lib/core/simulation/backtest/recording";
import { Replay } from "@/lib/core/simulation/backtest/replay";
import { withSavedIds } from "@/lib/core/simulation/backtest/saved-ids";
import { timelineOf } from "@/lib/core/simulation/backtest/timeline";
import type { App } from "@/lib/core/spec/app";
import { sessionLink } from "@/lib/engine/hooks/record-plan";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { historyOf } from "@/lib/store/apps/app-history";
import { loadApp } from "@/lib/store/apps/app-versions";
import { knownTools } from "@/lib/store/apps/mcp-tool-lists";
import { getApp } from "./apps";
import { checkApp } from "./check-app";

/**
 * `version` is the saved version that was compared. `isPartial` is set when the history was too long to replay whole.
 */
export type AppBacktest = Backtest & { version: number; isPartial: boolean };

/** Replays the app's chats, outside sessions and runs through its saved version and through a draft. It runs and stores nothing. */
export async function backtest(actor: Actor, { appId, yaml }: { appId: string; yaml: string }): Promise<AppBacktest> {
  requireAdmin(actor, "backtest apps");
  const { version } = await getApp(actor, appId);
  return compareWithSaved((await checkApp(actor, yaml, appId)).app, version);
}

/** Replays an app's history through one of its saved versions and through `draft`, and lists what differs. */
export async function compareWithSaved(draft: App, version: number): Promise<AppBacktest> {
  const appId = draft.app.app_id;
  const saved = await loadApp(appId, version);
  const { app, draftIds } = withSavedIds(draft, saved.app);
  const [before, after] = [await replayOf(appId, saved.app), await replayOf(appId, app)];
  const comparison = new Comparison(before, after, draftIds);

  const { occurrences, isPartial } = await readRecordedHistory(appId, [
    ...before.version.tools,
    ...after.version.tools,
  ]);
  for (const [index, occurrence] of occurrences.entries()) {
    comparison.take(occurrence);
    if (index % 200 === 0) await yieldToEventLoop();
  }
  return { ...comparison.result, version, isPartial };
}

export async function replayOf(appId: string, app: App): Promise<Replay> {
  return new Replay({ app, tools: await knownTools(appId, app) }, sessionLink);
}

/** The recorded calls and events of an app in time order, from its latest streams up to `limits.backtestBytes`. */
export async function readRecordedHistory(
  appId: string,
  tools: ToolDeclaration[],
): Promise<{ occurrences: Occurrence[]; isPartial: boolean }> {
  const streams: Occurrence[][] = [];
  let current: { streamId: string; recording: Recording } | undefined;
  let bytes = 0;
  for await (const batch of historyOf(appId)) {
    for (const { streamId, agentId, event, size, workdir, user } of batch) {
      if (current?.streamId !== streamId) {
        current = { streamId, recording: new Recording(streamId, agentId, tools, { workdir, user }) };
        streams.push(current.recording.occurrences);
      }
      current.recording.read(event);
      bytes += size;
    }
    if (bytes > limits.backtestBytes) break;
  }
  return { occurrences: timelineOf(streams.reverse()), isPartial: bytes > limits.backtestBytes };
}
