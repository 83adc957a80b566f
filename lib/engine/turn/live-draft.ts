import type { ModelReply } from "@/lib/core/events/model";
import type { PartialReply } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { headOf } from "@/lib/core/text";
import { logger } from "@/lib/host/logger";
import { db } from "@/lib/store/db";
import { publishUpdate } from "@/lib/store/live";

const batchMs = 40;
/** Postgres takes 8,000 bytes in a notification, and JSON may spend six on one. */
const pieceBytes = 1200;

/** Sends a reply to whoever is watching while it is written. */
export class LiveDraft {
  private draftId = newId("draft");
  private model = "";
  private written = { reasoning: "", text: "" };
  private sent = { reasoning: 0, text: 0 };
  private timer: NodeJS.Timeout | undefined;
  private sending = Promise.resolve();

  constructor(private readonly streamId: string) {}

  add(model: string, channel: PartialReply["channel"], text: string): void {
    this.model = model;
    this.written[channel] += text;
    this.sendSoon();
  }

  /** What has been written so far, if anything. */
  get soFar(): Pick<ModelReply, "text" | "reasoning" | "model"> | undefined {
    const { text, reasoning } = this.written;
    return text || reasoning ? { text, reasoning: reasoning || undefined, model: this.model } : undefined;
  }

  /** Sends all of it again, for someone who has just begun to watch. */
  repeat(): void {
    this.sent = { reasoning: 0, text: 0 };
    this.sendSoon();
  }

  /** Drops what is unsent. Once this resolves, nothing of the draft can arrive after the event that replaces it. */
  discard(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.draftId = newId("draft");
    this.written = { reasoning: "", text: "" };
    this.sent = { reasoning: 0, text: 0 };
    return this.sending;
  }

  private sendSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.sending = this.sending
        .then(() => this.send())
        .catch((err) => logger.warn({ err }, "Could not stream a draft"));
    }, batchMs);
  }

  private async send(): Promise<void> {
    for (const channel of ["reasoning", "text"] as const) {
      while (this.sent[channel] < this.written[channel].length) {
        const offset = this.sent[channel];
        const text = headOf(this.written[channel].slice(offset), pieceBytes);
        this.sent[channel] += text.length;
        const draft = { draftId: this.draftId, model: this.model, channel, offset, text };
        await publishUpdate(db(), this.streamId, { type: "draft", draft });
      }
    }
  }
}
