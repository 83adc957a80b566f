import { setTimeout as sleep } from "node:timers/promises";
import { limits } from "@/lib/core/limits";
import { sendDueAlert } from "@/lib/engine/alerts/send-alert";
import { sendAuditEntries } from "@/lib/engine/audit/send-entries";
import { logger } from "@/lib/host/logger";
import { settings } from "@/lib/host/settings";
import { forgetFailuresBefore } from "@/lib/store/alerts/unreported-failures";
import { saveCounts } from "@/lib/store/usage/counts";
import { eraseTokensBefore } from "@/lib/store/usage/tokens";

const hourMs = 3_600_000;

/**
 * Starts what every worker does on a timer. None of it is a job, because it has to go on while the queue is stuck.
 * Returns the function that stops it.
 */
export function startPeriodicWork(): () => Promise<void> {
  const stopping = new AbortController();
  const attempt = (what: string, work: () => Promise<void>) =>
    work().catch((err) => logger.warn({ err }, `Could not ${what}`));
  async function repeat(everyMs: number, what: string, work: () => Promise<void>): Promise<void> {
    do await attempt(what, work);
    while (await sleep(everyMs, true, stopping).catch(() => false));
  }

  const loops = [
    repeat(1000, "save metrics and token counts", saveCounts),
    repeat(500, "send audit entries", () => sendAuditEntries(stopping.signal)),
    repeat(hourMs, "erase old token counts and failures", eraseOldRows),
    repeat(2000, "send an alert", () => sendDueAlert(stopping.signal)),
  ];
  return async () => {
    stopping.abort();
    await Promise.all(loops);
    await attempt("save the last metrics and token counts", saveCounts);
  };
}

async function eraseOldRows(): Promise<void> {
  const daysAgo = (days: number) => new Date(Date.now() - days * 24 * hourMs);
  await forgetFailuresBefore(daysAgo(limits.alertDays));
  await eraseTokensBefore(
    daysAgo(Math.min(limits.tokenUsageDays, settings().retentionDays ?? Number.POSITIVE_INFINITY)),
  );
}
