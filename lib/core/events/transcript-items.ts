import type { ToolResult } from "@/lib/core/catalog/tool";
import type { Json, JsonObject } from "@/lib/core/json";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import type { PlannedStep } from "./planned-action";
import type { PreviewEvent } from "./transcript-preview";
import type { CallEnding, Caller, EventData, StreamStatus } from "./types";

export interface TranscriptCall {
  id: string;
  tool: string;
  by: Caller;
  status: CallEnding | "queued" | "running" | "waiting" | "refused";
  /** The arguments as the model wrote them, which may not be JSON. */
  asked?: string;
  /** The arguments after every rewrite. */
  params?: JsonObject;
  approval?: { request: EventData["approval.requested"]; answer?: EventData["approval.decided"] };
  refusal?: Pick<EventData["call.refused"], "refuser" | "source" | "reason">;
  /** What the tool last reported that it was waiting for. */
  waitingFor?: Json;
  outcome?: { seq: number; result: ToolResult; ms: number };
  moments: HookMoment[];
  rules: FiredRule[];
}

/** What the hooks did about one event. */
export interface HookMoment {
  seq: number;
  event: EventData["hooks.planned"]["event"];
  hooks: HookRun[];
}

export interface HookRun {
  hookId: string;
  warnings: string[];
  steps: StepRun[];
}

export interface StepRun {
  id: string;
  step: PlannedStep;
  outcome?: EventData["action.finished"];
  call?: TranscriptCall;
  /** The step never ran, as after a chain that stopped. */
  isUnreached?: boolean;
}

export type ItemBody =
  /** `quiet` holds the events of its turn on which no hook fired, which need no line of their own. */
  | { type: "message"; text: string; quiet: HookMoment[] }
  /** `isEmpty` means that the model sent neither text nor calls, and `stopped` that it was cut short. */
  | ({ type: "reply"; isEmpty?: boolean; stopped?: true } & Pick<
      EventData["model.replied"],
      "text" | "reasoning" | "model" | "cutOff"
    >)
  | { type: "call"; call: TranscriptCall }
  | { type: "hooks"; moment: HookMoment }
  | { type: "rules"; rules: FiredRule[] }
  | ({ type: "injected" } & EventData["message.injected"])
  | ({ type: "compacted" } & EventData["context.compacted"])
  | ({ type: "retry" } & Pick<EventData["model.failed"], "error" | "next">)
  /** `text` is the message that began the turn, where the events reach back to it. */
  | { type: "failed"; error: EventData["turn.ended"]["error"]; text?: string }
  /** `withdrawn` when the message was still queued, and so never reached the model. */
  | { type: "stopped"; withdrawn?: true }
  | { type: "dropped" }
  | { type: "ended" };

/** `sources` are the events that the item was made from: while they are the same, so is the item. */
export type TranscriptItem = ItemBody & { key: string; sources: PreviewEvent[] };

export interface Transcript {
  items: TranscriptItem[];
  /** Messages whose turn has not begun. */
  queued: (TranscriptItem & { type: "message" })[];
  /** Unknown when the events show no turn. */
  status?: StreamStatus;
  context?: { tokens: number; window: number };
}
