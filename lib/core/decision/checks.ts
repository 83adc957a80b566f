import type { Refuser } from "@/lib/core/events/types";
import { jsonEquals } from "@/lib/core/json";
import { ruleNotice } from "@/lib/core/rules/behavior/check-rules";
import { offeredTools } from "@/lib/core/rules/capability-gates";
import { holdsSecret } from "@/lib/core/template/late-bound";
import { type Awaiting, wait } from "./awaiting";
import type { Ask, Call, CallEnvironment, CallRequest, Refusal } from "./types";

/** A hook's own calls fire no hooks and are not checked by behaviour rules, so hooks can't loop. */
export function firesHooks({ by }: Pick<Call, "by">): boolean {
  return by.type !== "hook" && by.type !== "setup";
}

/**
 * Whether approval is left to the outside agent's own permission prompt. It is when the agent runs the tool itself and
 * can ask its user, and no hook names who must approve.
 */
export function isAskedByAgent({ tool }: Call, { approvers }: Ask): boolean {
  return tool.runByClient === true && approvers.length === 0 && !tool.agentLimits?.cannot.includes("ask");
}

/** `source` is the id of the hook or the rule that refuses. */
export function refusal(refuser: Refuser, reason: string, source?: string): Refusal {
  return { type: "refused", refuser, reason, source };
}

/** The refusal of a call that names no known tool, or whose arguments could not be parsed. */
export function unreadableCall({ name, tool, by }: CallRequest, { app, agent, tools }: CallEnvironment): Refusal {
  if (tool) {
    const advice = "If they were cut off, send less at once.";
    return refusal("invalid_arguments", `The arguments are not a complete JSON object. ${advice}`);
  }
  const known =
    by.type === "agent"
      ? offeredTools(app, agent, tools).map(({ id, shortName }) => shortName ?? id)
      : tools.map(({ id }) => id);
  const choices = known.length > 0 ? `The tools are: ${known.join(", ")}.` : "There are no tools.";
  const reason = `Refused at gate1_module: None of this app's modules has a tool named ${name}. ${choices}`;
  return refusal("unknown_tool", reason);
}

export function refusalIf(refuser: Refuser, reason: string | undefined): Refusal | undefined {
  return reason === undefined ? undefined : refusal(refuser, reason);
}

/** Refuses a call whose arguments fail validation, or would send one of the server's secrets to an outside agent. */
export function* invalidArguments(call: Call, env: CallEnvironment): Awaiting<Refusal | undefined> {
  const problem =
    call.tool.runByClient && holdsSecret(call.late)
      ? "A hook put a secret into this call, and Sluice sends none to an outside agent."
      : yield* wait(env.validateArguments?.(call));
  return refusalIf("invalid_arguments", problem);
}

/** Refuses a call if hooks changed or removed an argument, and its outside agent doesn't support that change. */
export function unsupportedRewrite(asked: Call, { tool, params }: Call): Refusal | undefined {
  if (!tool.agentLimits) return undefined;
  const { agentName, cannot, rewritable } = tool.agentLimits;
  const unsupported = Object.keys({ ...asked.params, ...params }).find(
    (name) =>
      !jsonEquals(asked.params[name], params[name]) &&
      (rewritable?.includes(name) === false || (params[name] === undefined && cannot.includes("remove arguments"))),
  );
  const reason = `A hook changed \`${unsupported}\` in this call, and ${agentName} doesn't support that change, so the call did not run.`;
  return unsupported === undefined ? undefined : refusal("invalid_arguments", reason);
}

/** Refuses a call on which a behaviour rule with `action: block` fires. */
export function* blockingRule(call: Call, env: CallEnvironment): Awaiting<Refusal | undefined> {
  const rules = yield* wait((firesHooks(call) && env.checkRules?.(call)) || []);
  const blocking = rules.filter(({ action }) => action === "block");
  return blocking[0] && refusal("rule", blocking.map(ruleNotice).join("\n\n"), blocking[0].ruleId);
}
