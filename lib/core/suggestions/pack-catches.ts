import { LRUCache } from "lru-cache";
import { jsonText } from "@/lib/core/json";
import { paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { test } from "@/lib/core/rules/conditions";
import { isGuard } from "@/lib/core/rules/missing-facts";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { stepsOf } from "@/lib/core/spec/hooks/steps";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { evidenceOf, type ScannedCall, shorterOf } from "./scanned-call";
import type { Evidence, EvidenceCall } from "./suggestion";
import { latestOf } from "./tally";

interface Caught {
  outcome: "would_refuse" | "would_ask";
  count: number;
  calls: EvidenceCall[];
  sample?: ScannedCall;
}

/** What one pack would have stopped. */
interface PackCatch {
  pack: AppliedPack;
  /** Such as "refused 3 and asked about 1". */
  effects: string;
  evidence: Omit<Evidence, "summary">;
  /** One of the calls, chosen to be short. `outcome` is what the pack does with it. */
  sample: ScannedCall;
  outcome: "refused" | "asks";
}

const mostCalls = 20;

/** Counts the calls that ran and that some built-in packs would have refused or asked about. */
export class PackCatches {
  private total = 0;
  private readonly verdicts = new LRUCache<string, { caught?: Caught }>({
    max: 5000,
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: (_, key) => key.length,
  });
  private readonly packs: { pack: AppliedPack; gates: Hook[]; asks: Hook[]; refused: Caught; asked: Caught }[];

  /** `counts` filters the calls that a pack would have stopped. */
  constructor(
    packs: AppliedPack[],
    private readonly counts: (call: ScannedCall) => boolean = () => true,
  ) {
    this.packs = packs.map((pack) => {
      const guards = pack.hooks.filter((hook) => hook.enabled && hook.on === "tool_start" && isGuard(hook));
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
    if (this.packs.length === 0 || call.logged.call.refusal || call.logged.call.approval) return;
    // The built-in packs read only the arguments that have a role, so calls that agree in those are judged once.
    const { tool, params, state } = call;
    const key = jsonText([tool.id, state.facts, Object.keys(paramRolesOf(call)).map((name) => params[name])]);
    const verdict = this.verdicts.get(key) ?? { caught: this.catchOf(call) };
    this.verdicts.set(key, verdict);
    const { caught } = verdict;
    if (!caught || !this.counts(call)) return;
    caught.count += 1;
    if (caught.calls.length >= mostCalls) return;
    caught.calls.push(evidenceOf(call, caught.outcome));
    caught.sample = shorterOf(caught.sample, call);
  }

  /** A call counts for one pack only, so that it doesn't bring two suggestions. */
  private catchOf(call: ScannedCall): Caught | undefined {
    // A guard also fires when a fact is missing. That says nothing about the call, so only a condition that holds
    // counts.
    const holds = (hook: Hook) => test(hook.condition, { event: "tool_start", call }, call.state).holds;
    const refusing = this.packs.find(({ gates }) => gates.some(holds));
    return refusing?.refused ?? this.packs.find(({ asks }) => asks.some(holds))?.asked;
  }

  /** One for each pack that would have stopped a call. */
  catches(): PackCatch[] {
    return this.packs.flatMap(({ pack, refused, asked }): PackCatch[] => {
      const sample = refused.sample ?? asked.sample;
      if (!sample) return [];
      const effects = [
        ...(refused.count > 0 ? [`refused ${refused.count.toLocaleString("en")}`] : []),
        ...(asked.count > 0 ? [`asked about ${asked.count.toLocaleString("en")}`] : []),
      ].join(" and ");
      const calls = [refused, asked].flatMap((caught) => latestOf(caught.calls, mostCalls)).slice(0, mostCalls);
      const evidence = { count: refused.count + asked.count, total: this.total, calls };
      return [{ pack, effects, evidence, sample, outcome: refused.sample ? "refused" : "asks" }];
    });
  }
}
