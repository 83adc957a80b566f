import { formatBytes } from "@/lib/core/limits";
import { counted } from "@/lib/core/text";
import type { TranscriptFile } from "./files";

/** The result of importing a file that has a session in it. */
interface FileOutcome {
  added: { records: number; calls: number };
  isRecordedLive: boolean;
  isDeleted: boolean;
  /** The calls that are older than the server's retention. */
  expired: number;
  /** Its last lines were left for a later import, since the agent may still be at work on them. */
  isUnfinished: boolean;
}

const listedLinesPerFile = 20;

/** Shows an import's progress, as a bar on a terminal and as a line for each file elsewhere, and adds up what it did. */
export class Report {
  readonly files = { imported: 0, unchanged: 0, live: 0, deleted: 0, expired: 0, other: 0 };
  unreadableFiles = 0;
  private readonly counts = { calls: 0, expired: 0, unfinished: 0, unreadableLines: 0 };
  private readonly totalBytes: number;
  private readBytes = 0;
  private finished = 0;
  private unreadableInFile = 0;
  private drawnAt = 0;

  constructor(private readonly all: TranscriptFile[]) {
    this.totalBytes = all.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  advance(bytes: number): void {
    this.readBytes += bytes;
    if (!process.stderr.isTTY || Date.now() - this.drawnAt < 100) return;
    this.drawnAt = Date.now();
    const share = Math.min(1, this.readBytes / this.totalBytes);
    const bar = "█".repeat(Math.round(share * 24)).padEnd(24, "░");
    const place = `file ${this.finished + 1} of ${this.all.length}`;
    const text = `${bar} ${Math.floor(share * 100)}% of ${formatBytes(this.totalBytes)}, ${place}`;
    this.clearBar();
    process.stderr.write(text.slice(0, (process.stderr.columns || 80) - 1));
  }

  clearBar(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  unreadableLine(file: string, number: number, reason: string): void {
    this.counts.unreadableLines += 1;
    if (++this.unreadableInFile <= listedLinesPerFile) this.warn(`${file}:${number}: Skipped this line. ${reason}`);
  }

  unreadableFile(file: string, reason: string): void {
    this.unreadableFiles += 1;
    this.warn(`${file}: ${reason}`);
  }

  finishFile(file: string, outcome: FileOutcome | undefined): void {
    const unlisted = this.unreadableInFile - listedLinesPerFile;
    if (unlisted > 0) this.warn(`${file}: Skipped ${counted(unlisted, "more line")}.`);
    this.unreadableInFile = 0;
    const [kind, words] = describe(outcome);
    this.files[kind] += 1;
    this.counts.calls += outcome?.added.calls ?? 0;
    this.counts.expired += outcome?.expired ?? 0;
    this.counts.unfinished += Number(outcome?.isUnfinished ?? false);
    this.finished += 1;
    if (!process.stderr.isTTY) console.log(`[${this.finished}/${this.all.length}] ${file}: ${words}`);
  }

  summary(): string[] {
    const { imported, unchanged, live, deleted, other } = this.files;
    const { calls, expired, unfinished, unreadableLines } = this.counts;
    const lines = [
      imported ? `Imported ${counted(calls, "call")} from ${counted(imported, "transcript")}.` : "Imported nothing.",
      unchanged && `${counted(unchanged, "transcript")} had nothing new.`,
      live && `Left out ${counted(live, "transcript")} of sessions that Sluice recorded live.`,
      deleted &&
        `Left out ${counted(deleted, "transcript")} of chats that you deleted. To import those too, add --restore-deleted.`,
      expired && `Left out ${counted(expired, "call")} from before the server's retention period.`,
      unfinished && `${counted(unfinished, "transcript")} may be in the middle of a turn. Import again in an hour.`,
      other && `${counted(other, "file")} had no session.`,
      unreadableLines && `${counted(unreadableLines, "line")} could not be read.`,
      this.unreadableFiles && `${counted(this.unreadableFiles, "file")} could not be read to the end.`,
    ];
    return lines.filter((line) => typeof line === "string");
  }

  private warn(text: string): void {
    this.clearBar();
    console.error(text);
  }
}

function describe(outcome: FileOutcome | undefined): [keyof Report["files"], string] {
  if (!outcome) return ["other", "no session"];
  if (outcome.added.records > 0) return ["imported", counted(outcome.added.calls, "call")];
  if (outcome.isRecordedLive) return ["live", "recorded live"];
  if (outcome.isDeleted) return ["deleted", "its chat was deleted"];
  return outcome.expired > 0 ? ["expired", "older than the retention period"] : ["unchanged", "nothing new"];
}
