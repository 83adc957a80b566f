import { logger } from "@/lib/host/logger";
import { shared } from "@/lib/host/shared";
import { pool } from "./db";
import { type LiveUpdate, liveChannel } from "./live";

const delayMs = 50;

const delayed = shared("delayed updates", () => ({
  /** The latest update of each topic, as it will be sent. */
  payloads: new Map<string, string>(),
  timer: undefined as NodeJS.Timeout | undefined,
  sent: Promise.resolve() as Promise<unknown>,
}));

/**
 * Publishes an update a moment after its commit, together with others. Postgres lets only one transaction that notifies
 * commit at a time, so each of those waits for a disk write of its own, while other commits share one.
 */
export function publishSoon(topic: string, update: LiveUpdate): void {
  delayed.payloads.set(topic, JSON.stringify({ topic, ...update }));
  delayed.timer ??= setTimeout(sendDelayedUpdates, delayMs);
}

/** Resolves once every delayed update has been sent. It never rejects. */
export function sendDelayedUpdates(): Promise<unknown> {
  clearTimeout(delayed.timer);
  delayed.timer = undefined;
  if (delayed.payloads.size === 0) return delayed.sent;
  const payloads = [...delayed.payloads.values()];
  delayed.payloads.clear();
  delayed.sent = delayed.sent
    .then(() => pool().query("SELECT pg_notify($1, unnest($2::text[]))", [liveChannel, payloads]))
    .catch((err) => logger.warn({ err }, "Could not send live updates"));
  return delayed.sent;
}
