import { createHash } from "node:crypto";
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { limits } from "@/lib/core/limits";
import { isBuiltInPack } from "@/lib/core/spec/pack/pack-library";
import { draftFindings } from "@/lib/core/suggestions/draft-findings";
import { Scan } from "@/lib/core/suggestions/scan";
import type { AppSuggestions } from "@/lib/core/suggestions/suggestion";
import { unusedPacks } from "@/lib/core/suggestions/unused-packs";
import { runWithPauses } from "@/lib/host/run-with-pauses";
import { shared } from "@/lib/host/shared";
import type { Actor } from "@/lib/services/accounts/actor";
import { draftSourceOf } from "@/lib/services/drafts/draft-source";
import { historyMarkOf } from "@/lib/store/apps/app-activity";
import { historyOf } from "@/lib/store/apps/app-history";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { msSincePoolWasUsed } from "@/lib/store/db";
import { packLibraryFor } from "@/lib/store/packs/pack-library";

type Scanned = Omit<AppSuggestions, "dismissed">;

interface CachedScan {
  mark: string;
  result: Promise<Scanned>;
  /** Until this time it is used even if the history has grown. */
  keptUntil: number;
}

/**
 * A running scan delays every query of a live call. So it runs for a millisecond at a time, and pauses for longer while
 * other work is making queries.
 */
const lowPriority = { longestRunMs: 1, pause: () => (msSincePoolWasUsed() < 10 ? sleep(5) : yieldToEventLoop()) };
const slowScanMs = 3000;
/** A slow scan's result is kept for this many times as long as it took, which bounds the share of time spent scanning. */
const keptTimes = 10;

const scans = shared("suggestion scans", () => ({
  cache: new LRUCache<string, CachedScan>({ max: 50, ttl: 3_600_000 }),
  queue: pLimit(2),
}));

/** All of an app's suggestions. The log is read again only if it has changed, and requests share one reading. */
export async function scanApp(actor: Actor, appId: string): Promise<Scanned> {
  const key = `${appId}@${await requireVersion(appId)}`;
  const mark = await historyMarkOf(appId);
  const cached = scans.cache.get(key);
  if (cached && (cached.mark === mark || Date.now() < cached.keptUntil)) return cached.result;

  const entry: CachedScan = {
    mark,
    keptUntil: Infinity,
    result: scans.queue(async () => {
      const began = Date.now();
      const result = await readSuggestions(actor, appId);
      const ms = Date.now() - began;
      entry.keptUntil = ms > slowScanMs ? Date.now() + keptTimes * ms : 0;
      return result;
    }),
  };
  scans.cache.set(key, entry);
  entry.result.catch(() => scans.cache.delete(key));
  return entry.result;
}

async function readSuggestions(actor: Actor, appId: string): Promise<Scanned> {
  const readAt = new Date().toISOString();
  const { names = [] } = await packLibraryFor([]);
  const { app, source, base } = await draftSourceOf(actor, appId, names.filter(isBuiltInPack));
  const scan = new Scan({ app, tools: allToolsOf(app, source.lists) }, unusedPacks(app, source.packs));
  let bytes = 0;
  let isPartial = false;
  for await (const rows of historyOf(appId)) {
    await runWithPauses(scan.read(rows), lowPriority);
    bytes += rows.reduce((sum, { size }) => sum + size, 0);
    isPartial = scan.calls >= limits.scannedCalls || bytes >= limits.scannedBytes;
    if (isPartial) break;
  }
  const findings = await runWithPauses(scan.findings(), lowPriority);
  const drafted = await runWithPauses(draftFindings(findings, source), lowPriority);
  const suggestions = drafted.map(({ subject, ...suggestion }) => ({
    id: createHash("sha256")
      .update(JSON.stringify([suggestion.kind, subject]))
      .digest("hex")
      .slice(0, 16),
    ...suggestion,
  }));
  return { appId, version: base.version, suggestions, caught: scan.caught(), callsRead: scan.calls, isPartial, readAt };
}
