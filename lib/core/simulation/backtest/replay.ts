import { failure, type ToolDeclaration } from "@/lib/core/catalog/tool";
import type { FiredHook } from "@/lib/core/events/planned-action";
import type { Refuser, Tally } from "@/lib/core/events/types";
import { hooksOf, tallyScopeOf } from "@/lib/core/rules/agent-hooks";
import { checkRules, type FiredRule, type RuleMoment } from "@/lib/core/rules/behavior/check-rules";
import type { PastCall } from "@/lib/core/rules/behavior/tracked-state";
import type { Moment, MomentCall, PlanState } from "@/lib/core/rules/moment";
import { type Decision, firedIn, firingOrder, isLimited, type Plan, plan } from "@/lib/core/rules/plan";
import { simulateAdmission, type Verdict } from "@/lib/core/simulation/simulate-call";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, actingAgents } from "@/lib/core/spec/app";
import type { Facts, Occurrence, RecordedCall } from "./recording";

export interface Version {
  app: App;
  tools: ToolDeclaration[];
}

/** What one version decides about one occurrence. */
export interface Decided {
  hooks: Decision[];
  rules: FiredRule[];
  /** For a call, whether it gets to run. */
  verdict?: Verdict;
}

type Admission = { verdict: Verdict; call: MomentCall };

/** Refusals that came from a person or the clock, and so stand under any version. */
const outsideRefusers: Refuser[] = ["cancelled", "gate6_rate_limit"];

/** One version of an app, living through recorded occurrences in the order of their time. It runs nothing. */
export class Replay {
  private readonly tallies = new Map<string, Tally>();
  private readonly histories = new Map<string, PastCall[]>();
  private readonly admissions = new Map<RecordedCall, Admission>();

  constructor(
    readonly version: Version,
    private readonly linkTo: (sessionId: string) => PlanState["session"],
  ) {}

  decide(occurrence: Occurrence): Decided {
    const decided: Decided = { hooks: [], rules: [] };
    const scene = { occurrence, decided, agent: this.agentOf(occurrence) };
    switch (occurrence.type) {
      case "event":
        this.fire(occurrence.moment, scene);
        break;
      case "reply":
        this.check({ when: "on_text", text: occurrence.text }, scene);
        break;
      case "asked":
        this.admit(occurrence.call, scene);
        break;
      case "settled":
        this.settle(occurrence.call, scene);
    }
    return decided;
  }

  private admit(recorded: RecordedCall, scene: Scene): void {
    const admission = recorded.reportedByClient ? heardOf(recorded) : this.examine(recorded, scene);
    if (admission.verdict.type === "asks") {
      this.fire({ event: "approval_request", call: admission.call }, scene, recorded.planned.approval_request);
    }
    this.admissions.set(recorded, admission);
    scene.decided.verdict = admission.verdict;
  }

  private examine(recorded: RecordedCall, scene: Scene): Admission {
    const { text, targetExists, refusal, fired, planned } = recorded;
    const standing = refusal && {
      type: "refused" as const,
      by: refusal.source ?? refusal.refuser,
      reason: refusal.reason,
    };
    const wasExamined = !refusal || !outsideRefusers.includes(refusal.refuser) || planned.tool_start;
    // A hook that blocked the call by failing would fail again if it did the same again.
    const actionIn = (hooks: FiredHook[]) =>
      JSON.stringify(hooks.find(({ hookId }) => hookId === standing?.by)?.action);
    const failsAgain = () =>
      refusal?.refuser === "hook" && actionIn(fired) === actionIn(firedIn({ decisions: scene.decided.hooks }));
    const admission =
      standing && !wasExamined
        ? { verdict: standing, call: { tool: { id: refusal.tool }, params: refusal.params } }
        : simulateAdmission(recorded, {
            ...this.version,
            agent: scene.agent,
            planStart: (call) => this.fire({ event: "tool_start", call }, scene),
            rulesBefore: (call) =>
              failsAgain() ? [] : this.check({ when: "pre_tool", call, text, targetExists }, scene),
          });
    return standing && failsAgain() ? { ...admission, verdict: standing } : admission;
  }

  private settle(recorded: RecordedCall, scene: Scene): void {
    const admission = this.admissions.get(recorded);
    this.admissions.delete(recorded);
    if (!admission) return;
    const { verdict } = admission;
    const { refusal, result, text, ranWith } = recorded;
    const call = ranWith ? { ...admission.call, params: ranWith } : admission.call;
    scene.decided.verdict = verdict;

    const isDenied = verdict.type === "asks" && refusal?.refuser === "approval";
    const reason = verdict.type === "refused" || isDenied ? (refusal ?? verdict).reason : undefined;
    if (reason !== undefined && refusal?.refuser !== "cancelled") {
      const metadata = refusal && { refuser: refusal.refuser };
      this.fire({ event: "tool_refused", call: { ...call, result: failure(reason, metadata) } }, scene);
    } else if (result) {
      const { turn } = scene.occurrence.facts.counts;
      const past = { tool: call.tool.id, params: call.params, success: result.success, turn };
      if (recorded.by.type !== "channel") this.historyOf(keeperOf(scene.occurrence)).push(past);
      // Claude Code never said that it ran.
      if (result.metadata.unreported && recorded.declared) return;
      const { redacted } = this.fire({ event: "tool_end", call: { ...call, result } }, scene);
      this.check({ when: "post_tool", call: redacted, text }, scene);
    }
  }

  private fire(moment: Moment, { occurrence, decided, agent }: Scene, facts: Facts = occurrence.facts): Plan {
    const sessionId = occurrence.run?.chatId ?? occurrence.sessionId;
    const hooks = firingOrder(hooksOf(this.version.app, agent), moment.event);
    const limited = hooks
      .filter(isLimited)
      .map((hook) => [hook.id, `${tallyScopeOf(hook, sessionId)}/${hook.id}`] as const);
    const tallyAt = (key: string) => this.tallies.get(key) ?? { fires: 0, lastFiredAt: null };
    const tallies = Object.fromEntries(limited.map(([hookId, key]) => [hookId, tallyAt(key)]));

    const planned = plan(hooks, moment, {
      ...facts,
      tallies,
      session: this.linkTo(sessionId),
      tools: this.version.tools,
    });
    for (const [hookId, key] of limited) {
      if (!planned.decisions.some((decision) => decision.hookId === hookId && decision.action)) continue;
      this.tallies.set(key, { fires: tallyAt(key).fires + 1, lastFiredAt: facts.now });
    }
    decided.hooks.push(...planned.decisions);
    return planned;
  }

  private check(moment: Omit<RuleMoment, "turn" | "history">, scene: Scene): FiredRule[] {
    const { behavior } = this.version.app.security;
    const { occurrence } = scene;
    if (!behavior || ("call" in occurrence && occurrence.call.by.type === "channel")) return [];
    const { run, facts } = occurrence;
    const own = this.historyOf(keeperOf(occurrence));
    const history = run?.byAgent && !run.isAwaited ? [...this.historyOf(run.chatId), ...own] : own;
    const rules = checkRules(behavior, { ...moment, turn: facts.counts.turn, history });
    scene.decided.rules.push(...rules);
    return rules;
  }

  private historyOf(sessionId: string): PastCall[] {
    const history = this.histories.get(sessionId) ?? [];
    this.histories.set(sessionId, history);
    return history;
  }

  /** The work of an agent that this version doesn't have falls to its entry agent. */
  private agentOf({ agentId }: Occurrence): Agent {
    const { app } = this.version;
    const agents = actingAgents(app);
    const named = (id: string | null | undefined) => agents.find((agent) => agent.id === id);
    return (named(agentId) ?? named(app.runtime.entry_agent) ?? agents[0]) as Agent;
  }
}

function heardOf({ declared, tool, params }: RecordedCall): Admission {
  return { verdict: { type: "runs" }, call: { tool: declared ?? { id: tool }, params } };
}

/** The stream in whose history a call goes. What an agent did through a pipeline that it waited for, it did. */
function keeperOf({ sessionId, run }: Occurrence): string {
  return run?.isAwaited ? run.chatId : sessionId;
}

interface Scene {
  occurrence: Occurrence;
  decided: Decided;
  agent: Agent;
}
