import { defaultAgent } from "@/lib/core/agents/agents";
import { sampleNotification } from "@/lib/core/agents/notification";
import { isAgentModule, outsideTool } from "@/lib/core/agents/outside-tools";
import { canonicalParams } from "@/lib/core/catalog/params";
import { splitToolId, type ToolDeclaration, type ToolResult } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { askOf, refusalByGate } from "@/lib/core/decision/hook-steps";
import type { Ask, CallScope, HookStep } from "@/lib/core/decision/types";
import { SluiceError } from "@/lib/core/errors";
import { unseenText } from "@/lib/core/events/stream-state";
import type { Caller } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import { type CallReading, readingOf } from "@/lib/core/meaning/describe";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { checkRules, type FiredRule } from "@/lib/core/rules/behavior/check-rules";
import { offeredTools } from "@/lib/core/rules/capability-gates";
import type { Moment, MomentCall } from "@/lib/core/rules/moment";
import { type Plan, plan } from "@/lib/core/rules/plan";
import { redactSimulatedCall } from "@/lib/core/secrets/redact-simulated";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { type App, actingAgents, entryAgentIdOf } from "@/lib/core/spec/app";
import type { Sample, SampleCaller } from "@/lib/core/spec/hook-tests";
import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import { factsOfSample } from "./sample-facts";
import { simulateAction } from "./simulate-action";
import { type RefusedOutcome, refusedOutcome, simulateCall } from "./simulate-call";

/** What one hook does about one event of a dry run. */
export type SimulatedHook =
  | { type: "fired"; hookId: string; reason: string; steps: HookStep[]; warnings: string[] }
  | { type: "skipped"; hookId: string; reason: string };

export type Stage =
  | { type: "hooks"; event: HookEvent; hooks: SimulatedHook[] }
  | { type: "rules"; rules: FiredRule[] }
  | ({ type: "approval" } & Ask)
  | { type: "tool"; tool: string; params: JsonObject }
  | RefusedOutcome;

export interface DryRun {
  /** How Sluice interprets the call, before any rewrite. */
  reading?: CallReading;
  /** In the order that they would happen. */
  stages: Stage[];
  /** A call that `asks` is followed as if it were approved. Its `params` and `result` are as hooks leave them. */
  outcome: { type: "runs" | "asks"; params?: JsonObject; result?: ToolResult } | RefusedOutcome;
}

interface Run extends CallScope {
  sample: Sample;
  caller: SampleCaller;
  facts: MachineFacts;
  stages: Stage[];
}

const windowTokens = 100_000;
const clientNames: Partial<Record<SampleCaller, string>> = { outside_agent: defaultAgent.id, mcp_client: "mcp" };

/**
 * Follows a sample through the same decision as a live call, and runs nothing.
 * No hook has fired before, and the chat has made no earlier call. Throws if the sample makes no sense.
 */
export function dryRun(app: App, tools: ToolDeclaration[], sample: Sample): DryRun {
  const agentId = sample.agent ?? entryAgentIdOf(app);
  const agent = actingAgents(app).find(({ id }) => id === agentId);
  if (!agent) throw new SluiceError("invalid", `There is no agent \`${agentId}\`. Name one of the app's agents.`);

  const { tool, on, caller = defaultCaller(tool, app, tools) } = sample;
  const run: Run = {
    app,
    agent,
    tools,
    sample: redactSimulatedCall(app, sample),
    caller,
    facts: factsOfSample(sample),
    stages: [],
  };
  const declared = tool === undefined ? undefined : toolOf(sample, app, tools);
  const reading =
    declared &&
    readingOf(meaningOf({ tool: declared, params: canonicalParams(declared, run.sample.params) }, run.facts));
  if (on !== undefined) return { reading, stages: run.stages, outcome: followEvent(on, run) };
  if (tool !== undefined) return { reading, stages: run.stages, outcome: followCall(tool, run) };
  throw new SluiceError("invalid", "Give a `tool`, to follow a call, or an event as `on`.");
}

/**
 * The caller of a sample that names none. In an app with no agents, a tool that it doesn't offer is an outside agent's.
 */
export function defaultCaller(name: string | undefined, app: App, tools: ToolDeclaration[]): SampleCaller {
  if (name === undefined) return "agent";
  const isOffered = actingAgents(app).some((agent) => findTool(offeredTools(app, agent, tools), name));
  return isAgentModule(splitToolId(name).module) || (app.agents.length === 0 && !isOffered) ? "outside_agent" : "agent";
}

/** The tool that a sample names. An outside agent calls tools of its own, and every other caller calls the app's. */
export function toolOf(sample: Sample, app: App, tools: ToolDeclaration[]): ToolDeclaration | undefined {
  const { tool = "", caller = defaultCaller(tool, app, tools) } = sample;
  return caller === "outside_agent" ? outsideTool(tool, undefined, sample.params) : findTool(tools, tool);
}

function followEvent(event: HookEvent, run: Run): DryRun["outcome"] {
  const { tool: name, params, result } = run.sample;
  const gives = hookEvents[event].tool;
  if (gives && name === undefined) throw new SluiceError("invalid", `\`${event}\` is about a call. Give its \`tool\`.`);
  const tool = toolOf(run.sample, run.app, run.tools);
  const call = gives && {
    tool: tool ?? { id: name ?? "" },
    params: canonicalParams(tool, params),
    result: gives === "result" ? result : undefined,
  };
  const { steps } = fire({ event, call }, run);
  const refusal = refusalByGate(steps);
  if (refusal) {
    if (event === "turn_start") run.stages.push(refusedOutcome(refusal));
    return refusedOutcome(refusal);
  }
  const ask = askOf(steps);
  if (ask) run.stages.push({ type: "approval", ...ask });
  return { type: ask ? "asks" : "runs" };
}

function followCall(name: string, run: Run): DryRun["outcome"] {
  const { sample, caller, stages } = run;
  const by: Caller = caller === "pipeline_step" ? { type: "step", stepId: "sample" } : { type: "agent" };
  const decision = simulateCall(
    { name, tool: toolOf(sample, run.app, run.tools), params: sample.params, by },
    {
      ...run,
      fireHooks: (event, call) => fire({ event, call }, run).steps,
      checkRules: (call) => applyRules("pre_tool", call, run),
      recordRefusal: (refusal) => stages.push(refusedOutcome(refusal)),
    },
  );
  if (decision.type === "refused") return refusedOutcome(decision);

  const { call, ask } = decision;
  if (ask) stages.push({ type: "approval", ...ask });
  stages.push({ type: "tool", tool: call.tool.id, params: call.params });
  const after = fire({ event: "tool_end", call: { ...call, result: sample.result } }, run);
  applyRules("post_tool", after.redacted ?? call, run);
  return { type: ask ? "asks" : "runs", params: call.params, result: after.rewritten?.result };
}

function fire(moment: Moment, run: Run): Plan & { steps: HookStep[] } {
  const { app, agent, tools } = run;
  const { turn, tool_calls, messages, pressure, error, user, message: typed } = run.sample.given;
  const notification =
    moment.event === "needs_input" ? { ...sampleNotification, ...(typed && { message: typed }) } : undefined;
  const message = redactorOf(app)?.redact(typed) ?? typed;
  const counts = {
    turn,
    tools: tool_calls,
    messages,
    tokens: Math.round(pressure * windowTokens),
    window: windowTokens,
  };
  const planned = plan(
    hooksOf(app, agent),
    { error: error ? { code: error, message: `A sample ${error} error.` } : undefined, notification, ...moment },
    {
      now: 0,
      counts: { ...counts, maxTurns: agent.max_tool_iterations ?? app.runtime.max_turns },
      tallies: {},
      recentMessages: [message],
      turnCalls: run.sample.given.calls,
      prompt: message,
      session: { id: "ses_sample", url: "/sessions/ses_sample", user, agent: clientNames[run.caller] ?? agent.id },
      facts: run.facts,
      tools,
    },
  );
  const hooks = planned.decisions.map((decision): SimulatedHook => {
    const { hookId } = decision;
    const reason = decision.reason();
    if (decision.type === "skipped") return { type: "skipped", hookId, reason };
    const steps = simulateAction(decision, { app, agent, tools });
    return { type: "fired", hookId, reason, steps, warnings: decision.warnings ?? [] };
  });
  if (hooks.length > 0) run.stages.push({ type: "hooks", event: moment.event, hooks });

  const steps = hooks.flatMap((hook) => (hook.type === "fired" ? hook.steps : []));
  for (const { hookId, outcome } of moment.event === "hook_failed" ? [] : steps) {
    if (outcome.type !== "fails") continue;
    fire({ event: "hook_failed", error: { code: "hook", message: outcome.message, hookId } }, run);
  }
  return { ...planned, steps };
}

function applyRules(when: "pre_tool" | "post_tool", call: MomentCall, run: Run): FiredRule[] {
  const { behavior } = run.app.security;
  const { turn } = run.sample.given;
  const history = call.result ? [{ tool: call.tool.id, params: call.params, success: call.result.success, turn }] : [];
  const text = run.caller === "outside_agent" || run.caller === "mcp_client" ? unseenText : "";
  const rules = behavior
    ? checkRules(behavior, { when, call: { ...call, facts: run.facts }, text, turn, history })
    : [];
  if (rules.length > 0) run.stages.push({ type: "rules", rules });
  return rules;
}

/** Every hook that a dry run considered, whether it fired or was skipped. */
export function hooksIn({ stages }: DryRun): SimulatedHook[] {
  return stages.flatMap((stage) => (stage.type === "hooks" ? stage.hooks : []));
}

export function rulesIn({ stages }: DryRun): string[] {
  return stages.flatMap((stage) => (stage.type === "rules" ? stage.rules.map(({ ruleId }) => ruleId) : []));
}

/** The groups of approvers that hooks name. One person from each must approve. */
export function approversIn({ stages }: DryRun): Ask["approvers"] {
  return stages.flatMap((stage) => (stage.type === "approval" ? stage.approvers : []));
}

/** The error of a simulated hook's failed step, if it has one. */
export function failureOf(hook: SimulatedHook): string | undefined {
  const steps = hook.type === "fired" ? hook.steps : [];
  return steps.flatMap(({ outcome }) => (outcome.type === "fails" ? [outcome.message] : []))[0];
}
