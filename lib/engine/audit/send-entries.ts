import { randomUUID } from "node:crypto";
import { isSluiceError } from "@/lib/core/errors";
import { settings } from "@/lib/host/settings";
import type { EntryLine } from "@/lib/store/audit/contents";
import { claimSending, holdSending, recordAttempt } from "@/lib/store/audit/sender";
import { copiedLines, deleteCopies, findUnsentPages, linesIn, markSent } from "@/lib/store/audit/unsent";
import { silenceAllowedMs } from "@/lib/store/db";
import { AuditPoster } from "./audit-poster";

const shortestPauseMs = 1000;
const longestBackoffMs = 30_000;

/** Posts unsent entries to `SLUICE_AUDIT_URL`, unless another process is doing so or a pause is not over. */
export async function sendAuditEntries(stopped: AbortSignal): Promise<void> {
  const { auditUrl, auditToken } = settings();
  const owner = randomUUID();
  const claimed = auditUrl && (await claimSending(owner));
  if (!claimed) return;

  // Aborts when this process stops, or finds that another has taken over from it.
  const over = new AbortController();
  const end = () => over.abort();
  stopped.addEventListener("abort", end);
  if (stopped.aborted) end();
  const renewal = setInterval(() => holdSending(owner).then((isHeld) => isHeld || end(), end), silenceAllowedMs / 3);
  let { failures } = claimed;
  let pauseMs = 0;
  try {
    pauseMs = await sendAll(owner, new AuditPoster(auditUrl, auditToken, over.signal), () => {
      failures = 0;
      return recordAttempt(owner);
    });
  } catch (error) {
    if (over.signal.aborted) return;
    pauseMs = Math.min(shortestPauseMs * 2 ** failures, longestBackoffMs);
    if (isSluiceError(error)) await recordAttempt(owner, error.message);
    throw error;
  } finally {
    clearInterval(renewal);
    stopped.removeEventListener("abort", end);
    await holdSending(owner, pauseMs);
  }
}

/** A batch counts as sent only after the receiver has accepted it. Returns how long to pause before looking again. */
async function sendAll(owner: string, receiver: AuditPoster, onAccepted: () => Promise<void>): Promise<number> {
  const began = performance.now();
  const pages = await findUnsentPages();
  // That query reads a row for every stream, so a large server runs it less often.
  const pauseMs = Math.max(shortestPauseMs, Math.round(10 * (performance.now() - began)));

  const send = (lines: AsyncIterable<EntryLine[]>, record: (batch: EntryLine[]) => Promise<void>) =>
    receiver.send(lines, (batch) => record(batch).then(onAccepted));
  await send(copiedLines(), deleteCopies);
  for (const page of pages) {
    await send(linesIn(page), (batch) =>
      markSent(
        owner,
        batch.map(({ row }) => ({ streamId: row.streamId, through: row.seq })),
      ),
    );
    await markSent(owner, page);
  }
  return Math.min(pauseMs, longestBackoffMs);
}
