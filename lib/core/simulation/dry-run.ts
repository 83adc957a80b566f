import { claudeCodeModule, claudeCodeTool } from "@/lib/core/catalog/claude-code";
import { canonicalParams } from "@/lib/core/catalog/params";
import { failure, type ToolDeclaration, type ToolResult } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { checkRules, type FiredRule } from "@/lib/core/rules/behavior/check-rules";
import { offeredTools } from "@/lib/core/rules/gates";
import type { MomentCall } from "@/lib/core/rules/moment";
import { type Plan, plan } from "@/lib/core/rules/plan";
import { type App, actingAgents } from "@/lib/core/spec/app";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import { type Setting, type SimulatedStep, simulateAction } from "./simulate-action";
import { gateIn, type Refused, simulateAdmission } from "./simulate-call";

export type HookFate =
  | { type: "fired"; hookId: string; reason: string; steps: SimulatedStep[]; warnings: string[] }
  | { type: "skipped"; hookId: string; reason: string };

export type Stage =
  | { type: "hooks"; event: HookEvent; hooks: HookFate[] }
  | { type: "rules"; rules: FiredRule[] }
  | { type: "approval"; reason: string }
  | { type: "tool"; tool: string; params: JsonObject }
  | Refused;

export interface DryRun {
  /** In the order that they would happen. */
  stages: Stage[];
  /** A call that `asks` is followed as if it were approved. Its `params` and `result` are as hooks leave them. */
  outcome: { type: "runs" | "asks"; params?: JsonObject; result?: ToolResult } | Refused;
}

interface Run extends Setting {
  sample: Sample;
  stages: Stage[];
}

const windowTokens = 100_000;

/**
 * Follows a sample through the gates, hooks and rules that the engine would ask, in the engine's order, and runs
 * nothing. No hook has fired before, and the chat has made no earlier call. Throws if the sample makes no sense.
 */
export function dryRun(app: App, tools: ToolDeclaration[], sample: Sample): DryRun {
  const agents = actingAgents(app);
  const agentId = sample.agent ?? app.runtime.entry_agent ?? agents[0]?.id;
  const agent = agents.find(({ id }) => id === agentId);
  if (!agent) throw new SluiceError("invalid", `There is no agent \`${agentId}\`. Name one of the app's agents.`);

  const run: Run = { app, agent, tools, sample, stages: [] };
  const { tool, on } = sample;
  if (on !== undefined) return { stages: run.stages, outcome: followEvent(on, run) };
  if (tool !== undefined) return { stages: run.stages, outcome: followCall(tool, run) };
  throw new SluiceError("invalid", "Give a `tool`, to follow a call, or an event as `on`.");
}

/** In an app with no agents, a tool that the app doesn't offer is taken for one of Claude Code's. */
function toolNamed(name: string, { app, agent, tools }: Run): ToolDeclaration | undefined {
  if (name.startsWith(`${claudeCodeModule}.`)) return claudeCodeTool(name);
  if (app.agents.length > 0) return findTool(tools, name);
  return findTool(offeredTools(app, agent, tools), name) ?? claudeCodeTool(name);
}

function followEvent(event: HookEvent, run: Run): DryRun["outcome"] {
  const { tool: name, params, result } = run.sample;
  const gives = hookEvents[event].tool;
  if (gives && name === undefined) throw new SluiceError("invalid", `\`${event}\` is about a call. Give its \`tool\`.`);
  const tool = toolNamed(name ?? "", run);
  const call = gives && {
    tool: tool ?? { id: name ?? "" },
    params: canonicalParams(tool, params),
    result: gives === "result" ? result : undefined,
  };
  return gateIn(fire(event, call, run), run) ?? { type: "runs" };
}

function followCall(tool: string, run: Run): DryRun["outcome"] {
  const { verdict, call } = simulateAdmission(
    { tool, declared: toolNamed(tool, run), params: run.sample.params, by: { type: "agent" } },
    {
      ...run,
      planStart: (asked) => fire("tool_start", asked, run),
      rulesBefore: (final) => applyRules("pre_tool", final, run),
    },
  );
  if (verdict.type === "refused") {
    run.stages.push(verdict);
    fire("tool_refused", { ...call, result: failure(verdict.reason) }, run);
    return verdict;
  }

  if (verdict.type === "asks") {
    fire("approval_request", call, run);
    run.stages.push({ type: "approval", reason: verdict.reason });
  }
  run.stages.push({ type: "tool", tool: call.tool.id, params: call.params });
  const after = fire("tool_end", { ...call, result: run.sample.result }, run);
  applyRules("post_tool", after.redacted ?? call, run);
  return { type: verdict.type, params: call.params, result: after.rewritten?.result };
}

function fire(event: HookEvent, call: MomentCall | undefined, run: Run): Plan {
  const { app, agent, tools } = run;
  const { turn, tool_calls, messages, pressure, message, error } = run.sample.given;
  const counts = {
    turn,
    tools: tool_calls,
    messages,
    tokens: Math.round(pressure * windowTokens),
    window: windowTokens,
  };
  const planned = plan(
    hooksOf(app, agent),
    { event, call, error: error ? { code: error, message: `A sample ${error} error.` } : undefined },
    {
      now: 0,
      counts: { ...counts, maxTurns: agent.max_tool_iterations ?? app.runtime.max_turns },
      tallies: {},
      recentMessages: [message],
      session: { id: "ses_sample", url: "/sessions/ses_sample" },
      tools,
    },
  );
  const hooks = planned.decisions.map((decision): HookFate => {
    const { hookId } = decision;
    const reason = decision.reason();
    if (decision.type === "skipped") return { type: "skipped", hookId, reason };
    const { action, warnings = [] } = decision;
    return { type: "fired", hookId, reason, steps: simulateAction(action, run), warnings };
  });
  if (hooks.length > 0) run.stages.push({ type: "hooks", event, hooks });
  return planned;
}

function applyRules(when: "pre_tool" | "post_tool", call: MomentCall, run: Run): FiredRule[] {
  const { behavior } = run.app.security;
  const { turn } = run.sample.given;
  const history = call.result ? [{ tool: call.tool.id, params: call.params, success: call.result.success, turn }] : [];
  const rules = behavior ? checkRules(behavior, { when, call, text: "", turn, history }) : [];
  if (rules.length > 0) run.stages.push({ type: "rules", rules });
  return rules;
}

export function hooksIn({ stages }: DryRun): HookFate[] {
  return stages.flatMap((stage) => (stage.type === "hooks" ? stage.hooks : []));
}

export function rulesIn({ stages }: DryRun): string[] {
  return stages.flatMap((stage) => (stage.type === "rules" ? stage.rules.map(({ ruleId }) => ruleId) : []));
}

export function failureOf(hook: HookFate): string | undefined {
  const steps = hook.type === "fired" ? hook.steps : [];
  return steps.flatMap(({ fate }) => (fate.type === "fails" ? [fate.message] : []))[0];
}
