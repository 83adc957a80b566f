import { canonicalParams, problemWith } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { Caller } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import { checkGates } from "@/lib/core/rules/gates";
import type { MomentCall } from "@/lib/core/rules/moment";
import { firedIn, type Plan } from "@/lib/core/rules/plan";
import { holdsSecret } from "@/lib/core/template/late";
import { isFatal, type Setting, simulateAction } from "./simulate-action";

/** `by` is the id of a hook, a rule or a gate. */
export type Refused = { type: "refused"; by: string; reason: string };
export type Verdict = { type: "runs" } | { type: "asks"; reason: string } | Refused;

export const secretStays = "A hook put a secret into this call, and Sluice sends none to an outside agent.";

/** Whoever follows a call knows the facts that its hooks and rules are decided on. */
export interface Follower extends Setting {
  planStart(call: MomentCall): Plan;
  rulesBefore(call: MomentCall): FiredRule[];
}

/** What `admit` would make of a call, in its order, without running anything. Gives the call as hooks leave it. */
export function simulateAdmission(
  asked: { tool: string; declared?: ToolDeclaration; params: JsonObject; by: Pick<Caller, "type"> },
  follower: Follower,
): { verdict: Verdict; call: MomentCall } {
  const tool = asked.declared ?? findTool(follower.tools, asked.tool);
  const given: MomentCall = { tool: tool ?? { id: asked.tool }, params: canonicalParams(tool, asked.params) };
  if (!tool) {
    return {
      call: given,
      verdict: refused("unknown_tool", `None of this app's modules has a tool named ${asked.tool}.`),
    };
  }

  const gate = checkGates({ ...follower, tool, by: asked.by });
  const early = gate.type === "refused" ? refused(gate.gate, gate.reason) : misfit(tool, given);
  if (early) return { call: given, verdict: early };

  const planned = follower.planStart(given);
  const call = planned.rewritten ?? given;
  const late =
    failureIn(planned, follower) ??
    gateIn(planned, follower) ??
    (tool.runByClient ? secretIn(planned, follower) : undefined) ??
    (call.params === given.params ? undefined : misfit(tool, call)) ??
    blockIn(follower.rulesBefore(call));
  return { call, verdict: late ?? (gate.type === "ask" ? { type: "asks", reason: gate.reason } : { type: "runs" }) };
}

export function gateIn(planned: Plan, setting: Setting): Refused | undefined {
  for (const { hookId, step } of stepsIn(planned, setting)) {
    if (step.type === "gate" && !step.allow) return refused(hookId, step.reason);
  }
  return undefined;
}

function failureIn(planned: Plan, setting: Setting): Refused | undefined {
  const broken = stepsIn(planned, setting).find((step) => isFatal(step) || step.fate.type === "unreached");
  return broken && refused(broken.hookId, `The hook ${broken.hookId} fails, so the call does not run.`);
}

function secretIn(planned: Plan, setting: Setting): Refused | undefined {
  const leaks = stepsIn(planned, setting).some(({ step }) => step.type === "rewrite_params" && holdsSecret(step.late));
  return leaks ? refused("invalid_arguments", secretStays) : undefined;
}

function stepsIn(planned: Plan, setting: Setting) {
  return firedIn(planned).flatMap(({ hookId, action }) =>
    simulateAction(action, setting).map((step) => ({ hookId, ...step })),
  );
}

function blockIn(rules: FiredRule[]): Refused | undefined {
  const block = rules.find(({ action }) => action === "block");
  return block && refused(block.ruleId, block.message);
}

function misfit(tool: ToolDeclaration, { params }: MomentCall): Refused | undefined {
  const problem = problemWith(tool, params);
  return problem === undefined ? undefined : refused("invalid_arguments", problem);
}

function refused(by: string, reason: string): Refused {
  return { type: "refused", by, reason };
}
