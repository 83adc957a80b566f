import type { ToolResult } from "@/lib/core/catalog/tool";
import type { Refusal } from "@/lib/core/decision/types";
import type { Counts, FireCount } from "@/lib/core/events/types";
import { withoutRequestId } from "@/lib/core/ids";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { isLocalAction, stepsOf } from "@/lib/core/spec/hooks/steps";

/**
 * What `sluice hook --local` decided about one event, on the agent's machine. It names hooks and never holds their
 * actions: the server renders those from its own copy of the app, so a machine can't make it run anything else.
 */
export interface LocalDecision {
  /** The machine's name. */
  machine: string;
  /** An ISO time, by the machine's clock. */
  decidedAt: string;
  /**
   * The event was delivered late, after waiting in the machine's queue. This is unrelated to the `late` of a planned
   * step, which lists late-bound placeholders.
   */
  late?: boolean;
  /** False while the machine waits for the server to finish the decision, as for an approval in the inbox. */
  isFinal: boolean;
  plans: LocalPlan[];
  /** The local actions, and the steps that failed because the server was unreachable. */
  steps: LocalStep[];
  checks: LocalCheck[];
  refusal?: Omit<Refusal, "type">;
}

/** `key` is from `withoutRequestId`. `fired` has the ids of the hooks that fired or, in watch mode, would have. */
export type LocalPlan = {
  key: string;
  now: number;
  counts: Counts;
  tallies: Record<string, FireCount>;
  fired: string[];
};

/** A step has a `result` if its command ran, and otherwise an `error` that says why it did not. */
export type LocalStep = { key: string; ms: number; result?: ToolResult; error?: string };

export type LocalCheck = { when: "pre_tool" | "post_tool"; rules: FiredRule[]; targetExists?: boolean };

/** What the machine reported about the moment or the step with this id. */
export function reportedFor<Report extends { key: string }>(id: string, reports: Report[] = []): Report | undefined {
  return reports.find(({ key }) => key === withoutRequestId(id));
}

const answerActions = ["gate", "ask", "transform_params", "transform_result", "inject_message"];

/**
 * Whether a step of the hook runs on the agent's machine. If so, the machine decides whether the hook fires, and the
 * server accepts that.
 */
export function isDecidedLocally({ action }: Hook): boolean {
  return stepsOf(action).some((step) => answerActions.includes(step.type) || isLocalAction(step));
}

export const localActionsNotAllowed =
  "This command runs on the agent's machine, which needs `sluice connect` with `--allow-local-actions` there.";
