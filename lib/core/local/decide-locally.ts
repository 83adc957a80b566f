import { outsideTool } from "@/lib/core/agents/outside-tools";
import type { Answer } from "@/lib/core/agents/reply";
import type { ToolResult } from "@/lib/core/catalog/tool";
import { runAsync } from "@/lib/core/decision/awaiting";
import { refusal } from "@/lib/core/decision/checks";
import { decideCall } from "@/lib/core/decision/decide-call";
import { refusalByGate, whyMessageRefused } from "@/lib/core/decision/hook-steps";
import type { Call } from "@/lib/core/decision/types";
import { inputMoment } from "@/lib/core/events/moments";
import { unseenText } from "@/lib/core/events/stream-state";
import { checkRules, ruleNotice, targetToStat } from "@/lib/core/rules/behavior/check-rules";
import { rateLimitRefusal, rateLimitsOf } from "@/lib/core/rules/capability-gates";
import type { Moment } from "@/lib/core/rules/moment";
import { rewriteResult } from "@/lib/core/rules/rewrites";
import { answeredByServer, askServer, fireLocally } from "./fire-locally";
import type { LocalCheck } from "./local-decision";
import { rememberCall, trackedStateOf } from "./session-memory";
import type { LocalScope, MachineRequest } from "./types";

type Request<Type> = Extract<MachineRequest, { type: Type }>;
type Conclusion = Omit<Answer, "notes">;

const by = { type: "agent" } as const;

/** Decides one redacted event on the agent's machine, and notes in `scope.event` all that the server must record. */
export async function decideLocally(scope: LocalScope): Promise<Answer> {
  const { memory, event } = scope;
  if (memory.project === undefined && event.request.type !== "end") await fire({ event: "session_start" }, scope);
  const conclusion = scope.serverAnswer ? {} : await decideRequest(event.request, scope);
  return scope.serverAnswer ?? { ...conclusion, notes: scope.notes };
}

async function decideRequest(request: MachineRequest, scope: LocalScope): Promise<Conclusion> {
  switch (request.type) {
    case "prompt":
      return { refusal: whyMessageRefused(await fire({ event: "turn_start" }, scope)) };
    case "call":
      return admitCall(request, scope);
    case "result":
      return settleCall(request, scope);
    case "stop": {
      const gate = refusalByGate(await fire({ event: "stop" }, scope));
      if (gate && !request.again && scope.policy.maxStopRetries > 0) return { sentBack: gate.reason };
      if (!scope.serverAnswer) await fire({ event: "turn_end" }, scope);
      return {};
    }
    default:
      await fire(request.type === "input" ? inputMoment(request) : { event: "session_end" }, scope);
      return {};
  }
}

/** Fires the hooks on an event, and returns their steps. Returns none if the server has made the decision instead. */
async function fire(moment: Moment, scope: LocalScope) {
  const steps = await fireLocally(scope.event.id, moment, scope);
  return "type" in steps ? [] : steps;
}

async function admitCall({ tool: name, params }: Request<"call">, scope: LocalScope): Promise<Conclusion> {
  const { policy, agent, event } = scope;
  const decision = await runAsync(
    decideCall(
      { name, tool: outsideTool(name, agent, params), params, by },
      {
        ...{ app: policy.app, agent: policy.agent, tools: [] },
        checkRateLimits: (call) => checkRateLimits(call, scope),
        fireHooks: (reached, call) => fireLocally(event.id, { event: reached, call }, scope),
        checkRules: (call) => applyRules("pre_tool", call, scope),
        async seekApproval(_call, { reason }) {
          if (await askServer(scope)) return answeredByServer;
          const advice = "Make the same call again once this machine can reach Sluice.";
          return refusal("approval", `${reason}\nThis call needs approval at ${policy.url}/inbox\n${advice}`);
        },
        recordRefusal({ refuser, source, reason }) {
          event.decision.refusal = { refuser, source, reason };
        },
      },
    ),
  );
  if (decision.type === "suspended") return {};
  return decision.type === "refused"
    ? { refusal: decision.reason }
    : { params: decision.call.params, ask: decision.ask?.reason };
}

async function settleCall({ tool: name, params, result: sent }: Request<"result">, scope: LocalScope) {
  const { policy, agent, event, memory, notes } = scope;
  const call = { tool: outsideTool(name, agent, params), params, by };
  const steps = await fire({ event: "tool_end", call: { ...call, result: sent } }, scope);
  // Hooks that redact have changed the request by now.
  const stored = event.request.type === "result" ? event.request.result : sent;
  const rewrites = steps.flatMap(({ step, outcome }) =>
    step.type === "rewrite_result" && outcome.type === "runs" ? [step] : [],
  );
  notes.unshift(...rewrites.flatMap(({ append }) => append ?? []));

  const { behavior } = policy.app.security;
  if (behavior) rememberCall(memory, behavior, { tool: name, params, success: stored.success });
  applyRules("post_tool", { ...call, result: stored }, scope);
  return { result: rewrites.reduce(rewriteResult, stored) };
}

function applyRules(when: LocalCheck["when"], call: Call & { result?: ToolResult }, scope: LocalScope) {
  const { policy, memory, event, machine, notes } = scope;
  const { behavior } = policy.app.security;
  if (!behavior) return [];
  const target = when === "pre_tool" ? targetToStat(behavior, call) : undefined;
  const targetExists = target === undefined ? undefined : machine.exists(target);
  const past = { turn: memory.turn, history: [], tracked: trackedStateOf(memory), text: unseenText };
  const rules = checkRules(behavior, { when, call: { ...call, facts: event.request.facts }, targetExists, ...past });
  event.decision.checks.push({ when, rules, targetExists });
  notes.push(...rules.filter(({ action }) => when !== "pre_tool" || action !== "block").map(ruleNotice));
  return rules;
}

async function checkRateLimits({ tool }: Call, { policy, machine }: LocalScope): Promise<string | undefined> {
  const limits = rateLimitsOf(policy.app, tool);
  if (limits.length === 0) return undefined;
  return machine.count(({ rates }) => {
    const now = Date.now();
    const recent = (key: string) => (rates[key] ?? []).filter((at) => Math.abs(now - at) < 60_000);
    const full = limits.find(({ key, perMinute }) => recent(key).length >= perMinute);
    if (!full) for (const { key } of limits) rates[key] = [...recent(key), now];
    return full && rateLimitRefusal(full);
  });
}
