import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import { RunState } from "@/lib/core/events/run-state";
import { isRunId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { shared } from "@/lib/host/shared";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { eachEvent } from "@/lib/store/log/streams";

/** A cache of run states, so that a page that polls a long run causes only its new events to be read. */
const cachedRuns = shared("runs", () => new LRUCache<string, CachedRun>({ max: 10, ttl: 30_000, ttlAutopurge: true }));

/** A run with fewer events than this is read again in one query. */
const eventsWorthKeeping = 200;

interface CachedRun {
  run?: RunState;
  seq: number;
}

/** The current state of the actor's own run. Anyone else's is not found. */
export async function runStateOf(actor: Actor, given: string): Promise<RunState> {
  const id = storable(given);
  const kept = cachedRuns.get(id);
  if (!isRunId(id) || (kept && (await db().run.count({ where: { id } })) === 0)) throw noSuchRun();

  const cached = kept ?? { seq: 0 };
  for await (const event of eachEvent(db(), id, { after: cached.seq })) {
    // Another request may be updating the same cached state.
    if (event.seq <= cached.seq) continue;
    cached.seq = event.seq;
    if (event.type === "run.created") cached.run = new RunState(event.data, event.at);
    else cached.run?.apply(event);
  }
  if (cached.seq >= eventsWorthKeeping) cachedRuns.set(id, cached);
  if (cached.run?.created.userId !== actor.id) throw noSuchRun();
  return cached.run;
}

export function noSuchRun(): SluiceError {
  return new SluiceError("not_found", "There is no such run. It may have been erased.");
}
