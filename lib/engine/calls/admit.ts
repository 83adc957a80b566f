import { problemWith } from "@/lib/core/catalog/params";
import { runAsync } from "@/lib/core/decision/awaiting";
import { firesHooks } from "@/lib/core/decision/checks";
import { decideCall } from "@/lib/core/decision/decide-call";
import type { Ask, Call, CallEnvironment, Refusal, Suspended } from "@/lib/core/decision/types";
import { isSluiceError } from "@/lib/core/errors";
import { momentId, parseArguments, toolCalled } from "@/lib/core/events/moments";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import { rateLimitRefusal, rateLimitsOf } from "@/lib/core/rules/capability-gates";
import { applyRules } from "@/lib/engine/behavior/apply-rules";
import { appDeleted, type Context } from "@/lib/engine/context/context";
import { fireForSteps } from "@/lib/engine/hooks/fire";
import { countAgainstRates } from "@/lib/store/apps/fire-counts";
import { requireApproval } from "./approval";
import { seekApprovalForRetry } from "./approval-for-retry";
import type { AdmittedCall, ToolCall } from "./call";
import { realArguments, withoutSecrets } from "./call-secrets";

type Admission = { type: "allowed"; call: AdmittedCall; ask?: Ask } | Refusal | Suspended;

/** Runs `decideCall` with the real effects. Each is recorded in the log, so a second attempt resumes after it. */
export async function admit(request: ToolCall, context: Context): Promise<Admission> {
  const { app, agent, tools, log } = context;
  const { id, tool: name, by, late } = request;
  const { refused, started, approval } = log.state.ledger.call(id);
  const hasFiredHooks = log.state.ledger.plans.has(momentId(id, "tool_start"));
  const tool = toolCalled(log.state, tools, request);
  const given = typeof request.params === "string" ? parseArguments(request.params) : request.params;
  // Hooks and rules decide on the arguments as the log will have them, so that a backtest decides the same.
  const params = log.redaction.arguments(id, given);
  // The `calls` route can tell an agent to wait for an approval. The reply to an agent's own hook can't.
  const canWait = log.state.client.kind === "custom";

  const decision = await runAsync(
    decideCall(
      { name, tool, params, by, late },
      {
        ...{ app, agent, tools },
        reached: started ? "start" : approval ? "approval" : hasFiredHooks ? "hooks" : undefined,
        earlierRefusal: refused && { type: "refused", ...refused, call: { ...refused, tool: tool ?? { id: name } } },
        whyCancelled: () => whyCancelled(request, context),
        validateArguments: (call) => validateArguments({ ...request, ...call }, context),
        checkRateLimits: (call) => checkRateLimits(call, context),
        fireHooks: (event, call) => fireForSteps(id, { event, call }, context),
        checkRules: (call) => applyRules({ when: "pre_tool", call: { ...call, id } }, context),
        seekApproval: (call, ask) =>
          (call.tool.runByClient && !canWait ? seekApprovalForRetry : requireApproval)({ ...call, id }, ask, context),
        recordRefusal({ call, refuser, source, reason }) {
          const header = { callId: id, tool: call.tool.id, by };
          const refused = (by.type === "agent" && context.local?.refusal) || { refuser, reason, source };
          log.add({ type: "call.refused", data: { ...header, params: call.params, ...refused } });
        },
        ...(by.type === "agent" && context.local && answersOfMachine(context.local)),
      },
    ),
  );
  return decision.type === "allowed" ? { ...decision, call: { ...request, ...decision.call } } : decision;
}

/**
 * Replaces the checks that the outside agent's machine has already made with their results. If the machine's decision
 * is final, the server does not ask for approval either.
 */
function answersOfMachine({ refusal, isFinal }: LocalDecision): Partial<CallEnvironment> {
  return {
    validateArguments: undefined,
    checkRateLimits: () => (refusal?.refuser === "gate6_rate_limit" ? refusal.reason : undefined),
    ...(isFinal && { whyCancelled: undefined, seekApproval: () => refusal && { type: "refused", ...refusal } }),
  };
}

function whyCancelled(call: ToolCall, context: Context): string | undefined {
  if (context.isAppDeleted()) return `The call did not run. ${appDeleted}`;
  if (!firesHooks(call)) return undefined;
  if (context.log.state.client.requestBehind(call.id)?.cancelled) return "The call was cancelled before it ran.";
  const reason = context.whyStopped();
  return reason === undefined ? undefined : `The call did not run. ${reason}`;
}

async function validateArguments(call: AdmittedCall, context: Context): Promise<string | undefined> {
  try {
    const problem = problemWith(call.tool, await realArguments(call, context));
    return problem && withoutSecrets(problem, context);
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return error.message;
  }
}

async function checkRateLimits({ tool }: Call, { app, log, session }: Context): Promise<string | undefined> {
  const limits = rateLimitsOf(app, tool);
  if (limits.length === 0) return undefined;
  const full = await log.atomically((tx) => countAgainstRates(tx, session.appId, limits));
  return full && rateLimitRefusal(full);
}
