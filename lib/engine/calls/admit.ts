import { canonicalParams, problemWith } from "@/lib/core/catalog/params";
import { isSluiceError } from "@/lib/core/errors";
import { momentId, parseArguments, recordedCall, toolCalled } from "@/lib/core/events/moments";
import type { Refuser } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import { checkGates, offeredTools, rateLimitsOf } from "@/lib/core/rules/gates";
import { secretStays } from "@/lib/core/simulation/simulate-call";
import { holdsSecret } from "@/lib/core/template/late";
import { applyRules } from "@/lib/engine/behavior/apply-rules";
import { appDeleted, type Context, type suspended } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";
import { countAgainstRates } from "@/lib/store/apps/tallies";
import { seekApproval } from "./approval";
import { beforeTool, rewrittenCall } from "./before-tool";
import { type AdmittedCall, firesHooks, type Refusal, type ToolCall } from "./call";

export type Admission = { type: "admitted"; call: AdmittedCall } | Refusal | typeof suspended;

/** Everything that comes before a tool runs: arguments, gates, `tool_start` hooks, behaviour rules and approval. */
export async function admit(request: ToolCall, context: Context): Promise<Admission> {
  const { refused } = context.log.state.ledger.call(request.id);
  if (refused) return afterRefusal(request, { type: "refused", ...refused }, context);

  const tool = toolCalled(context.log.state, context.tools, request);
  const given = typeof request.params === "string" ? parseArguments(request.params) : request.params;
  const params = canonicalParams(tool, given ?? {});
  const verdict = !tool
    ? unknownTool(request, context)
    : !given
      ? refusal(
          "invalid_arguments",
          "The arguments are not a complete JSON object. If they were cut off, send less at once.",
        )
      : await examine({ ...request, tool, params }, context);
  if (verdict.type !== "refused") return verdict;

  const { type: _, ...why } = verdict;
  const final: JsonObject = tool ? rewrittenCall({ ...request, tool, params }, context).params : params;
  const header = { callId: request.id, tool: tool?.id ?? request.tool, by: request.by };
  context.log.add({ type: "call.refused", data: { ...header, params: final, ...why } });
  return afterRefusal(request, verdict, context);
}

async function examine(asked: AdmittedCall, context: Context): Promise<Admission> {
  const { ledger } = context.log.state;
  const { started, approval } = ledger.call(asked.id);
  if (started) return { type: "admitted", call: rewrittenCall(asked, context) };

  const gate = checkGates({ ...context, tool: asked.tool, by: asked.by });
  if (!approval && !ledger.plans.has(momentId(asked.id, "tool_start"))) {
    if (gate.type === "refused") return refusal(gate.gate, gate.reason);
    const early =
      stopped(asked, context) ?? (await invalidArguments(asked, context)) ?? (await overRateLimit(asked, context));
    if (early) return early;
  }

  const hooked = firesHooks(asked) ? await beforeTool(asked, context) : undefined;
  if (hooked) return hooked;
  const call = rewrittenCall(asked, context);
  if (!approval) {
    const late = (call !== asked && (await invalidArguments(call, context))) || (await brokenRule(call, context));
    if (late) return late;
  }

  const unapproved = gate.type === "ask" ? await seekApproval(call, gate.reason, context) : undefined;
  return unapproved ?? stopped(call, context) ?? { type: "admitted", call };
}

async function afterRefusal(request: ToolCall, verdict: Refusal, context: Context): Promise<Admission> {
  if (!firesHooks(request) || verdict.refuser === "cancelled") return verdict;
  const call = recordedCall(context.log.state, request.id, context.tools);
  const hooks = await fireHooks(request.id, { event: "tool_refused", call }, context);
  return hooks.type === "suspended" ? hooks : verdict;
}

function unknownTool({ tool, by }: ToolCall, { app, agent, tools }: Context): Refusal {
  const known =
    by.type === "agent"
      ? offeredTools(app, agent, tools).map(({ id, shortName }) => shortName ?? id)
      : tools.map(({ id }) => id);
  const choices = known.length > 0 ? `The tools are: ${known.join(", ")}.` : "There are no tools.";
  return refusal(
    "unknown_tool",
    `Refused at gate1_module: none of this app's modules has a tool named ${tool}. ${choices}`,
  );
}

function stopped(call: AdmittedCall, context: Context): Refusal | undefined {
  if (context.isAppDeleted()) return refusal("cancelled", `The call did not run. ${appDeleted}`);
  if (!firesHooks(call)) return undefined;
  if (context.log.state.client.requestBehind(call.id)?.cancelled) {
    return refusal("cancelled", "The call was cancelled before it ran.");
  }
  const reason = context.whyStopped();
  return reason === undefined ? undefined : refusal("cancelled", `The call did not run. ${reason}`);
}

async function invalidArguments(
  { tool, params, late }: AdmittedCall,
  { secrets }: Context,
): Promise<Refusal | undefined> {
  try {
    const filled = await secrets.fillLate(params, late);
    if (tool.runByClient && holdsSecret(late)) return refusal("invalid_arguments", secretStays);
    const problem = problemWith(tool, filled);
    return problem === undefined ? undefined : refusal("invalid_arguments", secrets.conceal(problem));
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return refusal("invalid_arguments", error.message);
  }
}

async function overRateLimit({ tool }: AdmittedCall, { app, log, session }: Context): Promise<Refusal | undefined> {
  const limits = rateLimitsOf(app, tool);
  const full =
    limits.length > 0 ? await log.atomically((tx) => countAgainstRates(tx, session.appId, limits)) : undefined;
  return (
    full &&
    refusal(
      "gate6_rate_limit",
      `Refused at gate6_rate_limit: ${full.key} allows ${full.perMinute} calls a minute. Try again later.`,
    )
  );
}

async function brokenRule(call: AdmittedCall, context: Context): Promise<Refusal | undefined> {
  const block = firesHooks(call) ? await applyRules({ when: "pre_tool", call }, context) : undefined;
  return block && { ...refusal("rule", block.notice), source: block.ruleId };
}

function refusal(refuser: Refuser, reason: string): Refusal {
  return { type: "refused", refuser, reason };
}
