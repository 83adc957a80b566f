import type { AgentProfile } from "@/lib/core/agents/adapter";
import { translateCall } from "@/lib/core/agents/arguments";
import { outcomeOf } from "@/lib/core/agents/request";
import type { ImportedRecord, TranscriptEvent } from "@/lib/core/agents/transcript";
import { jsonText, mapText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { redactedMark } from "@/lib/core/secrets/find-secrets";
import type { Redactor } from "@/lib/core/secrets/redactor";
import { cutMiddle, isLongerThan } from "@/lib/core/text";

/** `isOpen` while a later line may still change it. `secrets` are those that were redacted from a call's arguments. */
type Entry = { record: ImportedRecord; isOpen: boolean; secrets: string[]; size: number };

/** How much may wait behind a call, before that call is taken to have no result. */
const mostWaiting = { records: 1000, characters: 64 * 1024 * 1024 };

/**
 * Turns a transcript's events into redacted records. A call waits here for its result, and all that follows it waits
 * too. Records thus leave in the order of their lines, and one line number tells how far an import has come.
 */
export class RecordQueue {
  private readonly entries: Entry[] = [];
  private size = 0;

  constructor(
    private readonly agent: AgentProfile,
    private readonly redactor: Redactor,
  ) {}

  get length(): number {
    return this.entries.length;
  }

  add(event: TranscriptEvent, line: number): void {
    if (event.type === "result") this.finishCall(event);
    else this.begin(event, line);
  }

  private begin(event: Exclude<TranscriptEvent, { type: "result" }>, line: number): void {
    const last = this.entries.at(-1);
    if (event.type === "prompt") this.close();
    // The agent went on, so that reply did not end its turn.
    else if (last?.isOpen && last.record.type === "stop") this.size -= this.entries.pop()?.size ?? 0;

    const common = { line, at: event.at, facts: event.facts };
    if (event.type !== "call") {
      const text = cutMiddle(this.redactor.redact(event.text), limits.messageBytes);
      const isOpen = event.type === "reply" && !event.isFinal;
      this.push({ ...common, type: event.type === "reply" ? "stop" : "prompt", text }, isOpen);
      return;
    }
    const { tool, params: given } = translateCall(this.agent, event);
    const secrets: string[] = [];
    const params = this.redactor.redact(given, (secret) => {
      secrets.push(secret);
      return redactedMark;
    });
    this.push({ ...common, type: "call", tool: tool.id, params, ref: event.callId }, true, secrets);
  }

  /** Stops waiting for results. */
  close(): void {
    for (const entry of this.entries) entry.isOpen = false;
  }

  /** Removes and gives the records of the lines on which nothing is open, up to the first on which something is. */
  takeFinished(): ImportedRecord[] {
    const isFull = this.length > mostWaiting.records || this.size > mostWaiting.characters;
    const oldest = isFull && this.entries.find(({ isOpen }) => isOpen);
    if (oldest) oldest.isOpen = false;
    const openLine = this.entries.find(({ isOpen }) => isOpen)?.record.line;
    const count = openLine ? this.entries.findIndex(({ record }) => record.line === openLine) : this.length;
    const taken = this.entries.splice(0, count);
    for (const { size } of taken) this.size -= size;
    return taken.map(({ record }) => record);
  }

  private push(record: ImportedRecord, isOpen: boolean, secrets: string[] = []): void {
    const size = jsonText(record).length;
    this.entries.push({ record, isOpen, secrets, size });
    this.size += size;
  }

  private finishCall(event: TranscriptEvent & { type: "result" }): void {
    const entry = this.entries.findLast(({ record }) => record.type === "call" && record.ref === event.callId);
    if (!entry?.isOpen || entry.record.type !== "call") return;
    const ms = Date.parse(event.at) - Date.parse(entry.record.at);
    const outcome = outcomeOf(entry.record.tool, { ...event, ms });
    // It is redacted before it is cut, which could leave half a key.
    const redacted = this.redactor.redactResult(outcome.result, entry.secrets);
    const result = mapText(redacted, (text) => cutMiddle(text, limits.resultBytesForModel));
    const json = jsonText(result.data);
    const isTooLong = isLongerThan(json, limits.messageBytes);
    if (isTooLong) result.data = cutMiddle(json, limits.resultBytesForModel);
    const size = isTooLong ? limits.resultBytesForModel : json.length;
    entry.record.outcome = { ...outcome, result };
    entry.isOpen = false;
    entry.size += size;
    this.size += size;
  }
}
