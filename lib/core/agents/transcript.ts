import type { EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { AgentCall, AgentResult } from "./adapter";

/** How to read the files of JSON lines in which an agent keeps its sessions. */
export interface TranscriptFormat {
  /** The folder of the transcripts, relative to the user's home folder. */
  folder: string;
  /** A reader is given the lines of one file, in order. */
  newReader(): TranscriptReader;
}

export interface TranscriptReader {
  /** Set by the time that `read` gives its first event. */
  source?: TranscriptSource;
  /** Gives nothing for a line of no interest, and throws a `SluiceError` for one that lacks something. */
  read(line: JsonObject): TranscriptEvent[];
}

export interface TranscriptSource {
  /** The id that the agent's hook events have. A subagent's is that of the session that it works for. */
  sessionId: string;
  /** Tells the files of one session apart. It stays the same when the file grows, moves or is compressed. */
  transcriptId: string;
  isSubagent: boolean;
}

/** `key` is the same wherever the event is repeated, as in a fork, which begins with a copy of its parent's history. */
export type TranscriptEvent = { at: string; facts: MachineFacts } & (
  | { type: "prompt"; key: string; text: string }
  /** A reply that is not `isFinal` ended its turn only if the next event is a prompt. */
  | { type: "reply"; key: string; text: string; isFinal: boolean }
  | ({ type: "call"; key: string } & AgentCall)
  | ({ type: "result"; callId: string } & AgentResult)
);

/** What `sluice import` sends. `line` counts the transcript's lines that aren't blank. */
export type ImportedRecord = { line: number; at: string; facts: MachineFacts } & (
  | { type: "prompt" | "stop"; text: string }
  /** It has no `outcome` when the transcript has no result for it. */
  | { type: "call"; tool: string; params: JsonObject; ref: string; outcome?: ImportedOutcome }
);

export type ImportedOutcome = Pick<EventData["call.finished"], "ending" | "result" | "ms">;
