import { optionalNumber, optionalText } from "@/lib/core/agents/event-fields";
import type {
  TranscriptEvent,
  TranscriptFormat,
  TranscriptReader,
  TranscriptSource,
} from "@/lib/core/agents/transcript";
import { objectOrEmpty, requiredName, requiredTime, textOf } from "@/lib/core/agents/transcript-fields";
import { SluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, valueAt } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { callOf, completedCallOf, resultOf } from "./transcript-calls";

export const codexTranscripts: TranscriptFormat = { folder: ".codex/sessions", newReader: () => new Reader() };

/** Each line is `{timestamp, type, payload}`. The earliest versions wrote the payloads alone, and only one time. */
class Reader implements TranscriptReader {
  source?: TranscriptSource;
  private facts: MachineFacts = {};
  private at = "";
  /** The first of the sessions that this one is a fork of, or else its own id. */
  private origin = "";
  /** The `ordinal` of the first line that is not a copy of a parent's. */
  private ownFrom = 0;
  private prompts = 0;
  private readonly callIds = new Set<string>();

  read(line: JsonObject): TranscriptEvent[] {
    const payload = objectOrEmpty(line.payload);
    if (line.type === "session_meta") return this.begin(payload, line);
    if (!this.source && !line.type && line.id && line.timestamp) return this.begin(line, line);
    if (!line.payload) return this.source ? this.readBareItem(line) : [];
    if (!this.source) throw new SluiceError("invalid", "No `session_meta` line comes before it.");
    if ((optionalNumber(line.ordinal) ?? this.ownFrom) < this.ownFrom) return [];

    this.at = requiredTime(line);
    if (line.type === "turn_context") this.moveTo(payload.cwd);
    if (line.type === "event_msg") return this.readEvent(payload);
    return line.type === "response_item" ? this.readItem(payload) : [];
  }

  /** A fork's own header is followed by those of the sessions that it has copied. */
  private begin(meta: JsonObject, line: JsonObject): [] {
    const id = requiredName(meta, "id");
    this.origin = id;
    if (this.source) return [];
    this.at = requiredTime(line);
    const parentId = optionalText(valueAt(meta, ["source", "subagent", "thread_spawn", "parent_thread_id"]));
    this.source = {
      sessionId: meta.session_id ? requiredName(meta, "session_id") : (parentId ?? id),
      transcriptId: `${id} ${this.at}`,
      isSubagent: valueAt(meta, ["source", "subagent"]) !== undefined,
    };
    this.facts = { cwd: optionalText(meta.cwd), branch: optionalText(valueAt(meta, ["git", "branch"])) };
    this.ownFrom = optionalNumber(meta.subagent_history_start_ordinal) ?? 0;
    return [];
  }

  private readEvent(event: JsonObject): TranscriptEvent[] {
    const item = objectOrEmpty(event.item);
    switch (event.type) {
      case "user_message":
        return this.prompt(textOf(event.message));
      case "agent_message":
        return this.reply(textOf(event.message), false);
      case "task_complete":
        return this.reply(textOf(event.last_agent_message), true);
      case "item_completed":
        return item.type === "UserMessage" ? this.prompt(textOf(item.content)) : this.readCompleted(item, event);
      default:
        return [];
    }
  }

  /**
   * Reads a call or a result. Messages are read from other lines, since Codex generates many items with the user's
   * role.
   */
  private readItem(item: JsonObject): TranscriptEvent[] {
    if (item.type === "function_call_output" || item.type === "custom_tool_call_output")
      return [{ ...this.common, type: "result", callId: requiredName(item, "call_id"), ...resultOf(item.output) }];
    const call = callOf(item);
    if (!call) return [];
    this.callIds.add(call.callId);
    return [{ ...this.common, type: "call", key: `${this.origin} ${call.callId}`, ...call }];
  }

  /**
   * Reads an `item_completed` event. It has a fuller result than the model saw, and is the only record of a script's
   * calls.
   */
  private readCompleted(item: JsonObject, event: JsonObject): TranscriptEvent[] {
    const completed = completedCallOf(item);
    if (!completed) return [];
    const { call, result } = completed;
    const ending: TranscriptEvent = { ...this.common, type: "result", callId: call.callId, ...result };
    if (this.callIds.has(call.callId)) return [ending];
    const ms = (optionalNumber(event.completed_at_ms) ?? 0) - (optionalNumber(event.started_at_ms) ?? Infinity);
    const at = new Date(Math.max(0, Date.parse(this.at) - Math.max(0, ms))).toISOString();
    return [{ ...this.common, at, type: "call", key: `${this.origin} ${call.callId}`, ...call }, ending];
  }

  private readBareItem(item: JsonObject): TranscriptEvent[] {
    if (item.type !== "message") return this.readItem(item);
    const text = textOf(item.content);
    if (item.role === "assistant") return this.reply(text, false);
    if (text.startsWith("<environment_context>"))
      this.moveTo(/(?:<cwd>|Current working directory: )([^<\n]+)/.exec(text)?.[1]);
    return item.role === "user" && !/^<(environment_context|user_instructions)>/.test(text) ? this.prompt(text) : [];
  }

  private prompt(text: string): TranscriptEvent[] {
    this.prompts += 1;
    return [{ ...this.common, type: "prompt", key: this.keyOf("prompt", text), text }];
  }

  private reply(text: string, isFinal: boolean): TranscriptEvent[] {
    return [{ ...this.common, type: "reply", key: this.keyOf(isFinal ? "stop" : "reply", text), text, isFinal }];
  }

  /** A copied message has no id, and has the time of the fork. Its turn and its opening words tell it from others. */
  private keyOf(kind: string, text: string): string {
    return [this.origin, kind, this.prompts, text.slice(0, 100)].join(" ");
  }

  private moveTo(cwd: Json | undefined): void {
    this.facts = { ...this.facts, cwd: optionalText(cwd) ?? this.facts.cwd };
  }

  private get common() {
    return { at: this.at, facts: this.facts };
  }
}
