import { SluiceError } from "@/lib/core/errors";
import { jsonText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { EntryLine } from "@/lib/store/audit/contents";

/** Any entry without its contents fits in this, so a smaller request that gets 413 is not split any further. */
const smallestBytes = 16_384;

/** Posts lines to `SLUICE_AUDIT_URL`, in batches that are small enough for the receiver. */
export class AuditPoster {
  /** The size of the smallest request that the receiver has refused as too large. */
  private refusedBytes = Number.POSITIVE_INFINITY;

  constructor(
    private readonly url: string,
    private readonly token: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Calls `accepted` after each batch. At the first that fails, it throws a `SluiceError` that says why. */
  async send(groups: AsyncIterable<EntryLine[]>, accepted: (batch: EntryLine[]) => Promise<void>): Promise<void> {
    for await (const lines of groups) {
      while (lines.length > 0) {
        const texts = this.nextBatch(lines);
        if (await this.post(texts.join(""))) await accepted(lines.splice(0, texts.length));
      }
    }
  }

  /** A line that is larger than a batch goes alone. */
  private nextBatch(lines: EntryLine[]): string[] {
    const texts: string[] = [];
    let bytes = 0;
    for (const line of lines) {
      const text = Buffer.byteLength(line.text) >= this.refusedBytes ? withoutContents(line) : line.text;
      bytes += Buffer.byteLength(text);
      if (texts.length > 0 && bytes > Math.min(this.refusedBytes / 2, limits.auditBatchBytes)) break;
      texts.push(text);
    }
    return texts;
  }

  /** False if the body was too large, and a smaller one should be tried. */
  private async post(body: string): Promise<boolean> {
    const timeout = AbortSignal.timeout(limits.auditPostSeconds * 1000);
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "content-type": "application/x-ndjson", ...(this.token && { authorization: `Bearer ${this.token}` }) },
      body,
      // A redirect can turn a POST into a GET, whose success would lose the batch.
      redirect: "manual",
      signal: AbortSignal.any([this.signal, timeout]),
    }).catch(({ cause }) => {
      if (timeout.aborted)
        throw new SluiceError("unavailable", `The receiver did not answer within ${limits.auditPostSeconds} s.`);
      throw new SluiceError(
        "unavailable",
        `The receiver could not be reached (${cause?.code ?? cause?.message ?? "cut off"}).`,
      );
    });
    await response.body?.cancel();
    if (response.ok) return true;

    const { status } = response;
    const bytes = Buffer.byteLength(body);
    if (status === 413 && bytes > smallestBytes && bytes < this.refusedBytes) {
      this.refusedBytes = bytes;
      return false;
    }
    const advice = status === 401 || status === 403 ? " Check SLUICE_AUDIT_TOKEN." : "";
    throw new SluiceError("unavailable", `The receiver answered ${status}.${advice}`);
  }
}

/**
 * The line for an entry that is too large for the receiver, with its arguments and data left out. Without this, one
 * large result, which any member can cause, would block every entry after it.
 */
function withoutContents({ row, type }: EntryLine): string {
  return `${jsonText({ ...row, type, params: null, data: null, clipped: true })}\n`;
}
