import { callApp, type Target } from "@/cli/client/server";
import type { ImportedRecord, TranscriptSource } from "@/lib/core/agents/transcript";
import { jsonText } from "@/lib/core/json";
import type { ImportReceipt } from "@/lib/services/imports/import-records";

/** A batch is kept small, so that storing it doesn't delay the server's live calls. */
const batch = { records: 200, characters: 512 * 1024 };

/** Sends one transcript's records in batches. The server stores each batch whole or not at all, and no line twice. */
export class Upload {
  /** What the server has stored of what was sent. */
  readonly added = { records: 0, calls: 0 };
  /** The last line that the server has. */
  lines = 0;
  isRecordedLive = false;
  isDeleted = false;
  private records: ImportedRecord[] = [];
  private size = 0;

  constructor(
    private readonly target: Target,
    private readonly source: TranscriptSource & { agent: string; restoreDeleted: boolean },
  ) {}

  /** Adds records, and sends each batch that fills up. All the records of one line must be added together. */
  async add(records: ImportedRecord[]): Promise<void> {
    for (const record of records) {
      const isFull = this.records.length >= batch.records || this.size >= batch.characters;
      if (isFull && record.line !== this.records.at(-1)?.line) await this.send();
      this.records.push(record);
      this.size += jsonText(record).length;
    }
  }

  async finish(): Promise<void> {
    if (this.records.length > 0) await this.send();
  }

  /** Sends the current batch. An empty batch only fetches how much of the transcript the server has. */
  async send(): Promise<void> {
    const body = { ...this.source, after: this.lines, records: this.records.splice(0) };
    this.size = 0;
    const request = { method: "POST", route: "/imports", body, timeoutMs: 120_000 };
    const { lines, isRecordedLive, isDeleted, added } = await callApp<ImportReceipt>(this.target, request);
    Object.assign(this, { lines, isRecordedLive, isDeleted });
    this.added.records += added.records;
    this.added.calls += added.calls;
  }
}
