import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { ModelErrorCode, ModelMessage, ModelReply } from "@/lib/core/events/model";

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  /** The same array comes with each round of a turn, so whatever is derived from it can be cached by it. */
  tools: ToolDeclaration[];
  signal: AbortSignal;
  onDelta(channel: "text" | "reasoning", text: string): void;
  /** An attempt failed and another follows, so the deltas sent so far must be discarded. */
  onRetry(error: ModelFailure, next: "retry" | "fallback"): void;
}

export interface ModelFailure {
  code: ModelErrorCode;
  /** Written for the user, with what to do next. It never holds a key. */
  message: string;
}

export type ModelOutcome =
  { type: "replied"; reply: ModelReply } | { type: "failed"; error: ModelFailure } | { type: "aborted" };

export type AskModel = (request: ModelRequest) => Promise<ModelOutcome>;
