import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { OnError, PlannedStep } from "@/lib/core/events/planned-action";
import type { Caller, EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import type { AgentAccess, AppAccess } from "@/lib/core/rules/capability-gates";
import type { MomentCall } from "@/lib/core/rules/moment";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { LateBoundText } from "@/lib/core/template/late-bound";

/** A call as it was asked for, before any hook has rewritten it. */
export interface CallRequest {
  /** The tool's name, as the caller spelt it. */
  name: string;
  /** Unset when no tool has that name. */
  tool: ToolDeclaration | undefined;
  /** Unset when a model's arguments were not a JSON object. */
  params: JsonObject | undefined;
  by: Caller;
  /**
   * The strings in `params` with a late-bound placeholder, such as `{{secret.KEY}}`. These are filled in only when the
   * call runs, so that their values are never stored.
   */
  late?: LateBoundText[];
}

/** A call to a known tool, with one spelling for each parameter. */
export type Call = Pick<CallRequest, "by" | "late"> & { tool: ToolDeclaration; params: JsonObject };

export type Refusal = { type: "refused" } & Pick<EventData["call.refused"], "refuser" | "source" | "reason">;

/** The decision has to wait, for example for an approval. It is later run again from the beginning. */
export type Suspended = { type: "suspended" };

/** Why a person must approve a call. */
export interface Ask {
  reason: string;
  /** The first hook that asks. Unset when only the capability gates do. */
  hookId?: string;
  /** One person from each group must approve. With no groups, the user who owns the chat or the run does. */
  approvers: Approvers[];
}

/** `call` is as hooks left it. `ask` is set when the call came as far as needing an approval. */
export type CallDecision = { type: "allowed"; call: Call; ask?: Ask } | (Refusal & { call: MomentCall; ask?: Ask });

/** The outcome of one step of a hook that fired. In a simulation, it is the predicted outcome. */
export type StepOutcome =
  { type: "runs" | "asks" | "unreached" } | { type: "fails"; message: string; onError: OnError };

export interface HookStep {
  hookId: string;
  step: PlannedStep;
  outcome: StepOutcome;
}

/** The app that a call is made in, the agent that it is made for, and the app's tools. */
export interface CallScope {
  app: App;
  agent: Agent;
  tools: ToolDeclaration[];
}

type MaybePromise<Value> = Value | Promise<Value>;

/** The facts and effects that `decideCall` asks its caller for. A check that the caller leaves out passes. */
export interface CallEnvironment {
  app: AppAccess & Pick<App, "packs">;
  agent: AgentAccess;
  tools: ToolDeclaration[];
  /** How far an earlier attempt at the same call came. The checks before that point are not made again. */
  reached?: "hooks" | "approval" | "start";
  /** Set when an earlier attempt was refused, so that only the `tool_refused` hooks remain. */
  earlierRefusal?: Extract<CallDecision, Refusal>;
  /** Why the call may no longer start, such as that a person has pressed Stop. */
  whyCancelled?(): string | undefined;
  /** What is wrong with the arguments, if anything. */
  validateArguments?(call: Call): MaybePromise<string | undefined>;
  /** Counts the call against its rate limits, and says which one is used up, if any. */
  checkRateLimits?(call: Call): MaybePromise<string | undefined>;
  /** Fires the hooks on an event, unless an earlier attempt has, and gives the steps of those that fired. */
  fireHooks?(event: HookEvent, call: MomentCall): MaybePromise<HookStep[] | Suspended>;
  /** Returns the `pre_tool` behaviour rules that fire. */
  checkRules?(call: Call): MaybePromise<FiredRule[]>;
  /** Asks a person, or reads their answer. Returns nothing once the call is approved. */
  seekApproval?(call: Call, ask: Ask): MaybePromise<Refusal | Suspended | undefined>;
  recordRefusal?(refused: Extract<CallDecision, Refusal>): void;
}
