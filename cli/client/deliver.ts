import type { Answer } from "@/lib/core/agents/reply";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import type { LocalEvent } from "@/lib/core/local/types";
import type { Connection } from "./connection";
import { readStatus, refreshPolicy, reportOf } from "./policy-cache";
import { Queue } from "./queue";
import { callServer } from "./server";

/** The server's response to a delivered event. `appVersion` is the app's current version. */
type Receipt = { appVersion: number; answer?: Answer };

/** An event that has waited this long is marked as delivered late, even if no attempt to send it has failed. */
const lateMs = 10_000;
const longestWaitMs = (limits.agentAnswerSeconds + 3) * 1000;

/**
 * Sends the waiting events one by one, and removes each once the server has it. The server takes an id only once, so
 * a sender may be killed at any point, and two may run together. It throws at the first event that must be tried again.
 */
export async function deliverQueue(connection: Connection, { until = Infinity, timeoutMs = longestWaitMs } = {}) {
  const queue = new Queue(connection);
  const { failedAt = 0 } = readStatus(connection) ?? {};
  let receipt: Receipt | undefined;
  const names = queue.names();
  for (const [index, name] of names.entries()) {
    if (Date.now() > until) break;
    const event = queue.read(name);
    if (!event) {
      queue.reject(name);
      continue;
    }
    const decidedAt = Date.parse(event.decision.decidedAt);
    if (decidedAt <= failedAt || Date.now() - decidedAt > lateMs) event.decision.late = true;
    try {
      receipt = await send(connection, event, { backlog: names.length - index - 1, timeoutMs });
      queue.remove(name);
    } catch (error) {
      if (!isSluiceError(error) || (error.code !== "invalid" && error.code !== "too_large")) throw error;
      queue.reject(name);
    }
  }
  return receipt;
}

/**
 * Delivers the queued events, then asks the server to finish this decision. Undefined if that isn't done by `deadline`.
 */
export async function deliverNow(connection: Connection, event: LocalEvent, deadline: number) {
  // This short request detects a network that drops packets within a few seconds.
  if ((await refreshPolicy(connection, 4000)).problem) return undefined;
  const queue = new Queue(connection);
  const earlier = queue.names();
  try {
    await deliverQueue(connection, { until: deadline - 15_000, timeoutMs: 10_000 });
    if (queue.names().some((name) => earlier.includes(name))) return undefined;
    return (await send(connection, event, { backlog: 0, timeoutMs: Math.max(0, deadline - Date.now()) })).answer;
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return undefined;
  }
}

function send(connection: Connection, event: LocalEvent, options: { backlog: number; timeoutMs: number }) {
  const body = { machine: reportOf(connection, options.backlog), event };
  return callServer<Receipt>(connection, { method: "POST", route: "/events", body, timeoutMs: options.timeoutMs });
}
