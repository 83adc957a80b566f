import { canonicalParams } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { JsonObject } from "@/lib/core/json";
import { test } from "@/lib/core/rules/conditions";
import type { PlanState } from "@/lib/core/rules/moment";
import type { RecordedCall, RecordedFacts } from "@/lib/core/simulation/backtest/recording";
import type { Condition } from "@/lib/core/spec/hooks/conditions";

/** A call from the log, as an `asked` occurrence of a `Recording` has it. */
export interface LoggedCall {
  call: Pick<RecordedCall, "tool" | "params" | "by" | "declared" | "refusal">;
  agentId: string | null;
  facts: RecordedFacts;
}

/** A logged call in the form that conditions read. */
export interface JudgedCall {
  tool: ToolDeclaration;
  params: JsonObject;
  state: PlanState;
}

/**
 * Prepares a logged call for conditions. Undefined if its tool isn't one of `tools`, or its arguments are unreadable.
 */
export function judgedCallOf({ call, agentId, facts }: LoggedCall, tools: ToolDeclaration[]): JudgedCall | undefined {
  const tool = call.declared ?? findTool(tools, call.tool);
  if (!tool || !call.params) return undefined;
  const session = { id: "", url: "", user: facts.user, agent: facts.client ?? agentId ?? undefined };
  return { tool, params: canonicalParams(tool, call.params), state: { tallies: {}, session, tools, ...facts } };
}

/** Whether a guard with this condition fires on the call. A guard also fires when a fact is missing. */
export function firesOn(condition: Condition, call: JudgedCall): boolean {
  const { holds, missingFact } = test(condition, { event: "tool_start", call }, call.state);
  return holds || missingFact !== undefined;
}
