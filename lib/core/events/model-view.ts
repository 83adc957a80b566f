import type { ToolResult } from "@/lib/core/catalog/tool";
import { jsonText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { LateBoundPart } from "@/lib/core/template/late-bound";
import { cutMiddle } from "@/lib/core/text";
import type { ModelMessage, ModelReply } from "./model";
import type { EventData } from "./types";

/** `parts` replaces `text` if that has a late-bound placeholder, which is filled in as the request is sent. */
export type ViewMessage = ModelMessage & { parts?: (string | LateBoundPart)[] };
type Injection = EventData["message.injected"];

/** The messages that the model is sent for a session. Compaction shrinks this list, and leaves the log unchanged. */
export class ModelView {
  messages: ViewMessage[] = [];
  /** What hooks have added to the system prompt, by its text. */
  readonly systemNotes = new Map<string, (string | LateBoundPart)[]>();
  /** The provider's last count, plus an estimate for what has come since. */
  tokens = 0;
  /** `recentTexts` as it stood before the latest result came. */
  textsBeforeResult: string[] = [];
  /** The user's latest message, with what hooks have appended. Compaction never drops it. */
  private task: ViewMessage | undefined;
  /** The user's latest message as they wrote it. */
  prompt = "";
  private previousTask: ViewMessage | undefined;
  private addedToTask: ViewMessage[] = [];
  private isTaskWithdrawn = false;
  private readonly unanswered = new Set<string>();
  /** Messages that wait until every call has its result, since providers allow nothing between calls and results. */
  private pendingInjections: Injection[] = [];

  private forgotten = 0;

  /** The number of messages, those that `keepLatest` has forgotten included. */
  get length(): number {
    return this.forgotten + this.messages.length;
  }

  get recentTexts(): string[] {
    return this.messages.slice(-5).map(({ text }) => text);
  }

  ask(text: string): void {
    this.prompt = text;
    this.previousTask = this.task;
    this.task = { role: "user", text };
    this.push(this.task);
    const carried = this.isTaskWithdrawn ? this.addedToTask : [];
    [this.addedToTask, this.isTaskWithdrawn] = [[], false];
    for (const addition of carried) this.place(addition, "user_message");
  }

  /** Removes the user's latest message. What hooks had already appended to it moves to their next one. */
  withdrawTask(): void {
    const { task } = this;
    if (!task || this.isTaskWithdrawn) return;
    this.messages = this.messages.filter((message) => message !== task);
    this.tokens = Math.max(0, this.tokens - tokensIn(task));
    [this.task, this.isTaskWithdrawn] = [this.previousTask, true];
  }

  reply({ text, reasoning, echo, calls, usage }: Omit<ModelReply, "model">): void {
    this.push({ role: "assistant", text, reasoning, echo, calls });
    if (usage) this.tokens = usage.input + usage.output;
    for (const call of calls) this.unanswered.add(call.id);
  }

  answer(callId: string, result: ToolResult, { refused }: { refused?: boolean } = {}): void {
    this.textsBeforeResult = this.recentTexts;
    if (!this.unanswered.delete(callId)) return;
    this.push({ role: "tool", callId, text: resultForModel(result), failed: !result.success, refused });
    if (this.unanswered.size === 0) for (const injection of this.pendingInjections.splice(0)) this.inject(injection);
  }

  /** Replaces a result that the model has not yet been sent. */
  amend(callId: string, result: ToolResult, appended: string[]): void {
    const message = this.messages.findLast((candidate) => candidate.role === "tool" && candidate.callId === callId);
    if (!message) return;
    this.tokens -= tokensIn(message);
    message.text = resultForModel(result, appended);
    this.tokens += tokensIn(message);
  }

  inject(injection: Injection): void {
    const { role, text, placement, late } = injection;
    const parts = late?.[0]?.parts;
    const message: ViewMessage = role === "assistant" ? { role, text, parts, calls: [] } : { role, text, parts };
    if (placement === "system_prompt") this.systemNotes.set(text, parts ?? [text]);
    else if (this.unanswered.size > 0) this.pendingInjections.push(injection);
    else this.place(message, placement);
  }

  private place(message: ViewMessage, placement: Injection["placement"]): void {
    const { text, parts } = message;
    this.tokens += tokensIn(message);
    if (placement === "user_message" && this.task) {
      if (parts || this.task.parts)
        this.task.parts = [...(this.task.parts ?? [this.task.text]), "\n\n", ...(parts ?? [text])];
      this.task.text += `\n\n${text}`;
      if (!this.isTaskWithdrawn) this.addedToTask.push(message);
    } else {
      const at = placement === "before_last" ? this.cutBefore(this.messages.length - 1) : this.messages.length;
      this.messages.splice(at, 0, message);
    }
  }

  /**
   * The last position, at or before `index`, where the messages can be cut without separating a call from its result.
   */
  cutBefore(index: number): number {
    let cut = Math.max(0, Math.min(index, this.messages.length - (this.unanswered.size > 0 ? 1 : 0)));
    while (cut > 0 && this.messages[cut]?.role === "tool") cut -= 1;
    return cut;
  }

  /** The messages that a compaction would leave. */
  without(dropped: number, summary: string | null): ViewMessage[] {
    const kept = this.messages.slice(dropped);
    const text =
      summary === null ? "Earlier messages were dropped to make room." : `Summary of the chat so far:\n${summary}`;
    return [{ role: "system", text }, ...(this.task && !kept.includes(this.task) ? [this.task] : []), ...kept];
  }

  compact({ dropped, summary, tokensAfter }: EventData["context.compacted"]): void {
    this.messages = this.without(dropped, summary);
    this.tokens = tokensAfter;
  }

  /** Frees all but what conditions read. It is for an outside agent's view, which is never sent to a model. */
  keepLatest(count: number): void {
    for (const list of [this.messages, this.pendingInjections])
      this.forgotten += list.splice(0, list.length - count).length;
    if (this.task && !this.messages.includes(this.task)) this.task = { role: "user", text: "" };
    this.systemNotes.clear();
    this.addedToTask = [];
  }

  private push(message: ViewMessage): void {
    this.messages.push(message);
    this.tokens += tokensIn(message);
  }
}

/** A rough count, at four characters a token. */
export function tokensIn(message: ModelMessage): number {
  const calls = message.role === "assistant" ? message.calls : [];
  return 4 + Math.ceil(calls.reduce((sum, call) => sum + call.arguments.length, message.text.length) / 4);
}

export function resultForModel({ success, data, error }: ToolResult, appended: string[] = []): string {
  return cutMiddle([jsonText({ success, data, error }), ...appended].join("\n"), limits.resultBytesForModel);
}
