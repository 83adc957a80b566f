import type { Json } from "@/lib/core/json";

export type ModelErrorCode =
  "rate_limit" | "context_overflow" | "billing" | "timeout" | "auth" | "network" | "refusal" | "budget" | "internal";

export interface RequestedCall {
  /** Sluice's own id, unique in the session. */
  id: string;
  /** The id that the provider gave, kept only where it gave one that no earlier call in the reply has. */
  providerId?: string;
  /** The tool's dotted id, or the name as it came when no offered tool has it. */
  tool: string;
  /** The arguments as the model wrote them, which may not be valid JSON. */
  arguments: string;
  /** Whatever the provider needs back with this call. */
  echo?: Json;
}

export interface ModelReply {
  text: string;
  reasoning?: string;
  /** Whatever the provider needs back with this reply, such as signed thinking blocks. */
  echo?: Json;
  calls: RequestedCall[];
  /** `provider/model` of what answered: `demo/…` for the demo model, `middleware/NAME` where one answered instead. */
  model: string;
  /** The reply ran into `max_tokens`. */
  cutOff?: boolean;
  usage: { input: number; output: number } | null;
}

/** One message of the model's view, in no provider's format. */
export type ModelMessage =
  | { role: "system" | "user"; text: string }
  | ({ role: "assistant" } & Pick<ModelReply, "text" | "reasoning" | "echo" | "calls">)
  /** A call that was refused has also failed. */
  | { role: "tool"; callId: string; text: string; failed: boolean; refused?: boolean };
