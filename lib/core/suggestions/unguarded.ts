import { LRUCache } from "lru-cache";
import { draftApp } from "@/lib/core/drafting/draft-app";
import { jsonText } from "@/lib/core/json";
import { paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { test } from "@/lib/core/rules/conditions";
import { isGuard } from "@/lib/core/rules/safe-side";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { counted } from "@/lib/core/text";
import { decideAgain } from "./decide-again";
import { evidenceOf, type ScannedCall, shorterOf, testOfCall } from "./scanned-call";
import type { EvidenceCall, Finding, ScannedApp } from "./suggestion";
import { latestOf } from "./tally";

interface Caught {
  outcome: "would_refuse" | "would_ask";
  count: number;
  calls: EvidenceCall[];
  sample?: ScannedCall;
}

const mostCalls = 20;

/** Finds the calls that ran, that the app would still let run, and that a pack which it lacks would have stopped. */
export class Unguarded {
  private total = 0;
  private readonly verdicts = new LRUCache<string, { caught?: Caught }>({
    max: 5000,
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: (_, key) => key.length,
  });
  private readonly packs: { pack: AppliedPack; gates: Hook[]; asks: Hook[]; refused: Caught; asked: Caught }[];

  constructor(
    private readonly scanned: ScannedApp,
    packs: AppliedPack[],
  ) {
    this.packs = packs.map((pack) => {
      const guards = pack.hooks.filter((hook) => hook.on === "tool_start" && isGuard(hook));
      const gates = guards.filter(({ action }) => stepsOf(action).some(({ type }) => type === "gate"));
      const asks = guards.filter((hook) => !gates.includes(hook));
      return {
        pack,
        gates,
        asks,
        refused: { outcome: "would_refuse", count: 0, calls: [] },
        asked: { outcome: "would_ask", count: 0, calls: [] },
      };
    });
  }

  take(call: ScannedCall): void {
    this.total += 1;
    if (call.logged.call.refusal || call.logged.call.approval) return;
    // The built-in packs read only the arguments that have a role, so calls that agree in those are judged once.
    const { tool, params, state } = call;
    const key = jsonText([tool.id, state.facts, Object.keys(paramRolesOf(call)).map((name) => params[name])]);
    const verdict = this.verdicts.get(key) ?? { caught: this.catchOf(call) };
    this.verdicts.set(key, verdict);
    const { caught } = verdict;
    if (!caught || decideAgain(call, this.scanned) !== "runs") return;
    caught.count += 1;
    if (caught.calls.length >= mostCalls) return;
    caught.calls.push(evidenceOf(call, caught.outcome));
    caught.sample = shorterOf(caught.sample, call);
  }

  /** A call counts for one pack only, so that it doesn't bring two suggestions. */
  private catchOf(call: ScannedCall): Caught | undefined {
    // A guard also fires where it lacks a fact. That shows nothing about the call, so only a condition that holds counts.
    const holds = (hook: Hook) => test(hook.condition, { event: "tool_start", call }, call.state).holds;
    const refusing = this.packs.find(({ gates }) => gates.some(holds));
    return refusing?.refused ?? this.packs.find(({ asks }) => asks.some(holds))?.asked;
  }

  findings(): Finding[] {
    const { total } = this;
    return this.packs.flatMap(({ pack: { name, description }, refused, asked }): Finding[] => {
      const sample = refused.sample ?? asked.sample;
      if (!sample) return [];
      const effects = [
        ...(refused.count > 0 ? [`refused ${refused.count.toLocaleString("en")}`] : []),
        ...(asked.count > 0 ? [`asked about ${asked.count.toLocaleString("en")}`] : []),
      ];
      const outcome = refused.sample ? "refused" : "asks";
      const calls = [refused, asked].flatMap((caught) => latestOf(caught.calls, mostCalls)).slice(0, mostCalls);
      const summary = `Of ${counted(total, "call")}, ${quoted(name)} would have ${effects.join(" and ")} that ran unchecked. It ${description.charAt(0).toLowerCase()}${description.slice(1)}`;
      return [
        {
          kind: "unguarded",
          subject: [name],
          title: `Add the pack ${quoted(name)}`,
          evidence: { summary, count: refused.count + asked.count, total, calls },
          draft: (file) =>
            draftApp(file, [{ type: "add_pack", name }], ({ app }) => [
              testOfCall(`${name} stops a call that once ran`, sample, app, { expect: { outcome } }),
            ]),
        },
      ];
    });
  }
}
