import type { JsonObject } from "@/lib/core/json";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { LateBoundText } from "@/lib/core/template/late-bound";

export type MessageRole = "system" | "user" | "assistant";

/** `block` is what an action before a tool gets when it names no `on_error`. */
export type OnError = "ignore" | "log" | "raise" | "inject" | "block";

/** Where injected text goes: appended to the last user message or the system prompt, or in a message of its own. */
export type Placement = "user_message" | "system_prompt" | "end" | "before_last";

export interface Compaction {
  strategy?: "summarize" | "truncate";
  keep_recent?: number;
  summary_max_tokens?: number;
  summary_prompt?: string;
  target_pressure?: number;
  cooldown_turns?: number;
}

/**
 * One step of a hook's action, with its placeholders filled in. The exceptions are listed in `late`: late-bound
 * placeholders such as `{{secret.KEY}}`, which are filled in only when the step runs. Their paths start at the step.
 */
export type PlannedStep = { late?: LateBoundText[] } & (
  | {
      type: "call";
      tool: string;
      params: JsonObject;
      onError: OnError;
      /** In seconds, where the action sets its own. */
      timeout?: number;
      /** Set for a command that an outside agent's machine runs, and the server never does. */
      runOn?: "agent";
      /** A field of its result's data, which the model's view adds to the result of the call that fired the hook. */
      join?: string;
      /** Set when the model is to be told the result. */
      tell?: { role: MessageRole; prefix: string; always: boolean };
    }
  | { type: "gate"; reason: string; allow: boolean }
  | { type: "ask"; reason: string; approvers?: Approvers }
  | { type: "rewrite_params"; set: JsonObject; remove: string[] }
  | { type: "rewrite_result"; set: JsonObject; remove: string[]; append?: string; note?: string; redactions: number }
  | { type: "inject"; role: MessageRole; text: string; placement: Placement }
  | ({ type: "compact" } & Compaction)
  | { type: "run_pipeline"; name: string; inputs: JsonObject; onError: OnError }
  | { type: "notify"; title: string; message: string; level: "info" | "warning" | "error"; tag?: string }
  | { type: "log"; message: string; level: "debug" | "info" | "warning" | "error" }
  /** It could not be rendered, so running it fails with this error. */
  | { type: "broken"; error: string; onError: OnError }
);

/**
 * Whether a step has an effect outside its own chat. Only such a step still makes sense when it is deferred or retried.
 */
export function hasOutsideEffect(step: PlannedStep): boolean {
  return step.type === "call" ? !step.runOn : step.type === "notify" || step.type === "run_pipeline";
}

export type PlannedAction = PlannedStep | { type: "chain"; actions: PlannedAction[]; stopOnFailure: boolean };

export interface FiredHook {
  hookId: string;
  action: PlannedAction;
  /** Placeholders that found nothing. */
  warnings?: string[];
}

/** Each step of a fired hook with its id. That id keys the step's outcome, and is the id of the call that it makes. */
export function stepsWithIds(momentId: string, { hookId, action }: FiredHook): { id: string; step: PlannedStep }[] {
  const within = (id: string, part: PlannedAction): { id: string; step: PlannedStep }[] =>
    part.type === "chain"
      ? part.actions.flatMap((child, index) => within(childId(id, index), child))
      : [{ id, step: part }];
  return within(actionId(momentId, hookId), action);
}

export function actionId(momentId: string, hookId: string): string {
  return `${momentId}/${hookId}`;
}

export function childId(chainId: string, index: number): string {
  return `${chainId}#${index + 1}`;
}

/** The id of a step when a person has it run again, for the `count`th time. */
export function retryId(stepId: string, count: number): string {
  return `${stepId}~retry-${count}`;
}
