import { canonicalParams } from "@/lib/core/catalog/params";
import { failure } from "@/lib/core/catalog/tool";
import { checkCapabilities } from "@/lib/core/rules/capability-gates";
import type { MomentCall } from "@/lib/core/rules/moment";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { type Awaiting, wait } from "./awaiting";
import {
  blockingRule,
  firesHooks,
  invalidArguments,
  isAskedByAgent,
  refusal,
  refusalIf,
  unreadableCall,
  unsupportedRewrite,
} from "./checks";
import { askOf, refusalByHooks, rewrittenCall } from "./hook-steps";
import { refusalOfLateBoundRewrite } from "./required-guards";
import type { Call, CallDecision, CallEnvironment, CallRequest, Suspended } from "./types";

/**
 * Decides whether a call may run, and with what arguments. This is the only place that knows the order: the engine, a
 * dry run, a test, a backtest and the trace all call it, and differ only in the environment that they give it.
 */
export function* decideCall(request: CallRequest, env: CallEnvironment): Awaiting<CallDecision | Suspended> {
  const { name, tool, by, late } = request;
  const params = canonicalParams(tool, request.params ?? {});
  const decision =
    env.earlierRefusal ??
    (tool && request.params
      ? yield* examine({ tool, params, by, late }, request, env)
      : { ...unreadableCall(request, env), call: { tool: tool ?? { id: name }, params } });
  if (decision.type !== "refused") return decision;

  if (!env.earlierRefusal) env.recordRefusal?.(decision);
  if (decision.refuser === "cancelled") return decision;
  const result = failure(decision.reason, { refuser: decision.refuser });
  const notified = yield* fire("tool_refused", { ...decision.call, result }, request, env);
  return "type" in notified ? notified : decision;
}

function* examine(asked: Call, request: CallRequest, env: CallEnvironment): Awaiting<CallDecision | Suspended> {
  // The capability gates, the arguments and the rate limits.
  const verdict = checkCapabilities({ app: env.app, agent: env.agent, tool: asked.tool, by: asked.by });
  if (!env.reached) {
    if (verdict.type === "refused") return { ...refusal(verdict.gate, verdict.reason), call: asked };
    const refused =
      refusalIf("cancelled", env.whyCancelled?.()) ??
      (yield* invalidArguments(asked, env)) ??
      refusalIf("gate6_rate_limit", yield* wait(env.checkRateLimits?.(asked)));
    if (refused) return { ...refused, call: asked };
  }

  // The `tool_start` hooks. The arguments that they leave are validated again, and checked by the behaviour rules.
  const steps = yield* fire("tool_start", asked, request, env);
  if ("type" in steps) return steps;
  const call = rewrittenCall(asked, steps);
  if (!env.reached || env.reached === "hooks") {
    const refused =
      refusalByHooks(steps) ??
      refusalOfLateBoundRewrite(call, steps, env.app) ??
      (call === asked ? undefined : (unsupportedRewrite(asked, call) ?? (yield* invalidArguments(call, env)))) ??
      (yield* blockingRule(call, env));
    if (refused) return { ...refused, call };
  }

  // Approval comes last, so no one is asked about a call that would be refused.
  const ask = askOf(steps, verdict.type === "ask" ? verdict.reason : undefined);
  if (env.reached === "start") return { type: "allowed", call, ask };
  const notified = ask ? yield* fire("approval_request", call, request, env) : [];
  if ("type" in notified) return notified;
  const unapproved = ask && !isAskedByAgent(call, ask) ? yield* wait(env.seekApproval?.(call, ask)) : undefined;
  if (unapproved?.type === "suspended") return unapproved;
  return { ...(unapproved ?? refusalIf("cancelled", env.whyCancelled?.()) ?? { type: "allowed" }), call, ask };
}

function fire(event: HookEvent, call: MomentCall, request: CallRequest, env: CallEnvironment) {
  return wait((firesHooks(request) && env.fireHooks?.(event, call)) || []);
}
