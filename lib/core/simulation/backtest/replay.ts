import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { refusalByGate } from "@/lib/core/decision/hook-steps";
import type { FiredHook } from "@/lib/core/events/planned-action";
import type { FireCount, Refuser } from "@/lib/core/events/types";
import { fireCountScopeOf, hooksOf } from "@/lib/core/rules/agent-hooks";
import { checkRules, type FiredRule, type RuleCheckpoint } from "@/lib/core/rules/behavior/check-rules";
import type { PastCall } from "@/lib/core/rules/behavior/tracked-state";
import type { Moment, MomentCall, PlanState } from "@/lib/core/rules/moment";
import { type Decision, firedIn, firingOrder, isLimited, type Plan, plan } from "@/lib/core/rules/plan";
import { redactSimulatedCall } from "@/lib/core/secrets/redact-simulated";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { simulateAction } from "@/lib/core/simulation/simulate-action";
import { outcomeOf, refusedOutcome, type SimulatedOutcome, simulateCall } from "@/lib/core/simulation/simulate-call";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, actingAgents, entryAgentIdOf } from "@/lib/core/spec/app";
import type { Occurrence, RecordedCall, RecordedFacts } from "./recording";

export interface ReplayedVersion {
  app: App;
  tools: ToolDeclaration[];
}

/** What one version decides about one occurrence. */
export interface Decided {
  hooks: Decision[];
  rules: FiredRule[];
  /** For a call, whether it gets to run. */
  outcome?: SimulatedOutcome;
  /** On `turn_start`, whether the message reaches the model. */
  messageOutcome?: SimulatedOutcome;
}

/** A call between its decision and its end. */
interface OpenCall {
  outcome: SimulatedOutcome;
  call: MomentCall;
  /** What `tool_refused` hooks are given. They are replayed at the call's end, since that may come much later. */
  refused?: MomentCall;
}

/** One occurrence while it is replayed: whose it is, and what has been decided about it so far. */
interface Replaying {
  occurrence: Occurrence;
  decided: Decided;
  agent: Agent;
}

/** Decides recorded occurrences again under one version of an app, in the order of their time. It runs nothing. */
export class Replay {
  private readonly tallies = new Map<string, FireCount>();
  private readonly histories = new Map<string, PastCall[]>();
  private readonly openCalls = new Map<RecordedCall, OpenCall>();

  constructor(
    readonly version: ReplayedVersion,
    private readonly linkTo: (sessionId: string) => PlanState["session"],
  ) {}

  decide(occurrence: Occurrence): Decided {
    const decided: Decided = { hooks: [], rules: [] };
    const replaying = { occurrence, decided, agent: this.agentOf(occurrence) };
    switch (occurrence.type) {
      case "event": {
        const fired = firedIn(this.fire(occurrence.moment, replaying));
        if (occurrence.moment.event !== "turn_start") break;
        const refusal = refusalByGate(
          fired.flatMap((hook) => simulateAction(hook, { ...this.version, agent: replaying.agent })),
        );
        decided.messageOutcome = refusal ? refusedOutcome(refusal) : { type: "runs" };
        break;
      }
      case "reply":
        this.check({ when: "on_text", text: occurrence.text }, replaying);
        break;
      case "asked":
        this.admit(occurrence.call, replaying);
        break;
      case "settled":
        this.settle(occurrence.call, replaying);
    }
    return decided;
  }

  private admit(recorded: RecordedCall, replaying: Replaying): void {
    const { tool: name, declared, by, text, targetExists, refusal, planned } = recorded;
    const { params } = redactSimulatedCall(this.version.app, { params: recorded.params });
    const tool = declared ?? findTool(this.version.tools, name);
    const open: OpenCall = { outcome: { type: "runs" }, call: { tool: tool ?? { id: name }, params: params ?? {} } };
    const scope = { agent: replaying.agent, ...this.version };
    // A call that a person or a timeout refused is refused under any version.
    const recordedReason = (refuser: Refuser) => (refusal?.refuser === refuser ? refusal.reason : undefined);

    if (!recorded.reportedByClient) {
      const decision = simulateCall(
        { name, tool, params, by },
        {
          whyCancelled: () => (planned.tool_start ? undefined : recordedReason("cancelled")),
          checkRateLimits: () => recordedReason("gate6_rate_limit"),
          fireHooks: (event, call) => {
            if (event === "tool_refused") open.refused = call;
            const fired = open.refused ? [] : firedIn(this.fire({ event, call }, replaying, planned[event]));
            return fired.flatMap((hook) => stepsThatRefused(hook, recorded) ?? simulateAction(hook, scope));
          },
          checkRules: (call) => this.check({ when: "pre_tool", call, text, targetExists }, replaying),
          seekApproval: () => (refusal?.refuser === "approval" ? { type: "refused", ...refusal } : undefined),
          ...scope,
        },
      );
      Object.assign(open, { outcome: outcomeOf(decision), call: decision.call });
    }
    this.openCalls.set(recorded, open);
    replaying.decided.outcome = open.outcome;
  }

  private settle(recorded: RecordedCall, replaying: Replaying): void {
    const open = this.openCalls.get(recorded);
    this.openCalls.delete(recorded);
    if (!open) return;
    const { text, ranWith } = recorded;
    const { params, result } = redactSimulatedCall(this.version.app, {
      params: ranWith ?? recorded.params,
      result: recorded.result,
    });
    const call = ranWith && params ? { ...open.call, params } : open.call;
    replaying.decided.outcome = open.outcome;

    if (open.refused) this.fire({ event: "tool_refused", call: open.refused }, replaying);
    else if (result) {
      const { turn } = replaying.occurrence.facts.counts;
      const past = { tool: call.tool.id, params: call.params, success: result.success, turn };
      if (recorded.by.type !== "channel") this.historyOf(historyOwnerOf(replaying.occurrence)).push(past);
      // The outside agent never said that it ran.
      if (result.metadata.unreported && recorded.declared) return;
      const { redacted } = this.fire({ event: "tool_end", call: { result, ...call } }, replaying);
      this.check({ when: "post_tool", call: redacted, text }, replaying);
    }
  }

  private fire(
    moment: Moment,
    { occurrence, decided, agent }: Replaying,
    facts: RecordedFacts = occurrence.facts,
  ): Plan {
    const sessionId = occurrence.run?.chatId ?? occurrence.sessionId;
    const hooks = firingOrder(hooksOf(this.version.app, agent), moment.event);
    const limited = hooks
      .filter(isLimited)
      .map((hook) => [hook.id, `${fireCountScopeOf(hook, sessionId)}/${hook.id}`] as const);
    const fireCountAt = (key: string) => this.tallies.get(key) ?? { fires: 0, lastFiredAt: null };
    const tallies = Object.fromEntries(limited.map(([hookId, key]) => [hookId, fireCountAt(key)]));

    // The spreads come last, since V8 is many times slower to add a key after one.
    const planned = plan(hooks, moment, {
      tallies,
      session: { user: facts.user, agent: facts.client ?? agent.id, ...this.linkTo(sessionId) },
      tools: this.version.tools,
      ...facts,
      ...redactorOf(this.version.app)?.redact({ recentMessages: facts.recentMessages, prompt: facts.prompt }),
    });
    for (const [hookId, key] of limited) {
      if (!planned.decisions.some((decision) => decision.hookId === hookId && decision.action)) continue;
      this.tallies.set(key, { fires: fireCountAt(key).fires + 1, lastFiredAt: facts.now });
    }
    decided.hooks.push(...planned.decisions);
    return planned;
  }

  private check(moment: Omit<RuleCheckpoint, "turn" | "history">, replaying: Replaying): FiredRule[] {
    const { behavior } = this.version.app.security;
    const { occurrence } = replaying;
    if (!behavior || ("call" in occurrence && occurrence.call.by.type === "channel")) return [];
    const { run, facts } = occurrence;
    const own = this.historyOf(historyOwnerOf(occurrence));
    const history = run?.byAgent && !run.isAwaited ? [...this.historyOf(run.chatId), ...own] : own;
    const call = moment.call && { ...moment.call, facts: facts.facts };
    const rules = checkRules(behavior, { ...moment, call, turn: facts.counts.turn, history });
    replaying.decided.rules.push(...rules);
    return rules;
  }

  private historyOf(sessionId: string): PastCall[] {
    const history = this.histories.get(sessionId) ?? [];
    this.histories.set(sessionId, history);
    return history;
  }

  /** Work by an agent that this version doesn't have is replayed as its entry agent's. */
  private agentOf({ agentId }: Occurrence): Agent {
    const { app } = this.version;
    const named = (id: string | null | undefined) => actingAgents(app).find((agent) => agent.id === id);
    return (named(agentId) ?? named(entryAgentIdOf(app))) as Agent;
  }
}

/** A hook that refused a call, perhaps by failing, would do so again if its action is the same. */
function stepsThatRefused({ hookId, action }: FiredHook, { refusal, fired, steps }: RecordedCall) {
  if (refusal?.refuser !== "hook" || refusal.source !== hookId) return undefined;
  const isSame = JSON.stringify(action) === JSON.stringify(fired.find((hook) => hook.hookId === hookId)?.action);
  return isSame ? steps?.filter((step) => step.hookId === hookId) : undefined;
}

/**
 * The stream whose history a call belongs to. Calls in a pipeline that an agent waited for count as the agent's own.
 */
function historyOwnerOf({ sessionId, run }: Occurrence): string {
  return run?.isAwaited ? run.chatId : sessionId;
}
