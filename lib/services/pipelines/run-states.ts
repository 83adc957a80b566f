import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import { RunState } from "@/lib/core/events/run-state";
import { isRunId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { shared } from "@/lib/host/shared";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { eachEvent } from "@/lib/store/log/streams";

/** A page that follows a long run asks again and again, and then only the new events are read. */
const folds = shared("run folds", () => new LRUCache<string, Fold>({ max: 10, ttl: 30_000, ttlAutopurge: true }));

/** A run with fewer events than this is read again in one query. */
const eventsWorthKeeping = 200;

interface Fold {
  run?: RunState;
  seq: number;
}

/** The current state of the actor's own run. Anyone else's is not found. */
export async function runStateOf(actor: Actor, given: string): Promise<RunState> {
  const id = storable(given);
  const kept = folds.get(id);
  if (!isRunId(id) || (kept && (await db().run.count({ where: { id } })) === 0)) throw noSuchRun();

  const fold = kept ?? { seq: 0 };
  for await (const event of eachEvent(db(), id, { after: fold.seq })) {
    // Another request may be updating the same cached state.
    if (event.seq <= fold.seq) continue;
    fold.seq = event.seq;
    if (event.type === "run.created") fold.run = new RunState(event.data, event.at);
    else fold.run?.apply(event);
  }
  if (fold.seq >= eventsWorthKeeping) folds.set(id, fold);
  if (fold.run?.created.userId !== actor.id) throw noSuchRun();
  return fold.run;
}

export function noSuchRun(): SluiceError {
  return new SluiceError("not_found", "There is no such run. It may have been erased.");
}
