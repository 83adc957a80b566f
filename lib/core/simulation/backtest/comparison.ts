import type { JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { type ChangeKind, changeKinds, type Difference, differencesBetween } from "./changes";
import type { Occurrence, RecordedCall } from "./recording";
import type { Replay } from "./replay";

export type KindCounts = Partial<Record<ChangeKind, number>>;

export interface ChangedDecision extends Difference {
  sessionId: string;
  seq: number;
  at: string;
  /** The tool as it was asked for, or the event where it is not about a call. */
  subject: string;
  params: JsonObject | null;
}

export interface Backtest {
  callsReplayed: number;
  changedCalls: number;
  /** The changed calls, each under its most serious change. */
  kinds: KindCounts;
  /** Replies and events such as `turn_start` that are decided differently. */
  changedEvents: number;
  deciders: (Pick<Difference, "hookId" | "ruleId"> & { kinds: KindCounts })[];
  /** The changed decisions, oldest first. Those beyond a size limit are only counted. */
  changes: ChangedDecision[];
  hasMore: boolean;
}

/** Replays the same occurrences under two versions and counts the differences. */
export class Comparison {
  private readonly calls = new Map<RecordedCall, ChangeKind[]>();
  private readonly deciders = new Map<string, Backtest["deciders"][number]>();
  private readonly changes: ChangedDecision[] = [];
  private changedEvents = 0;
  private listedBytes = 0;

  constructor(
    private readonly saved: Replay,
    private readonly draft: Replay,
    /** The id to report a hook under, where that isn't the one that it is replayed under. */
    private readonly draftIds = new Map<string, string>(),
  ) {}

  take(occurrence: Occurrence): void {
    const found = differencesBetween(this.saved.decide(occurrence), this.draft.decide(occurrence)).map((difference) =>
      this.withDraftIds(difference),
    );
    const call = "call" in occurrence ? occurrence.call : undefined;
    const known = (call && this.calls.get(call)) ?? [];
    // A call's outcome is compared again when the call ends.
    const differences = found.filter(({ kind, after }) => !(known.includes(kind) && isOutcome(after.type)));
    if (call) this.calls.set(call, [...known, ...differences.map(({ kind }) => kind)]);
    else if (differences.length > 0) this.changedEvents += 1;

    for (const difference of differences) {
      const { kind, hookId, ruleId } = difference;
      const key = JSON.stringify([hookId, ruleId]);
      const decider = this.deciders.get(key) ?? { hookId, ruleId, kinds: {} };
      this.deciders.set(key, decider);
      count(decider.kinds, kind);
      if (this.listedBytes > limits.resultBytes) continue;

      const { sessionId, seq, facts } = occurrence;
      const subject = call?.tool ?? (occurrence.type === "event" ? occurrence.moment.event : "reply");
      const at = new Date(facts.now).toISOString();
      const change = { sessionId, seq: call?.seq ?? seq, at, subject, params: call?.params ?? null, ...difference };
      this.listedBytes += JSON.stringify(change).length;
      this.changes.push(change);
    }
  }

  private withDraftIds({ hookId, after, ...rest }: Difference): Difference {
    const draftId = (id: string) => this.draftIds.get(id) ?? id;
    return {
      ...rest,
      hookId: hookId && draftId(hookId),
      after:
        after.type === "refused"
          ? { ...after, by: draftId(after.by) }
          : after.type === "asks" && after.hookId
            ? { ...after, hookId: draftId(after.hookId) }
            : after,
    };
  }

  get result(): Backtest {
    const kinds: KindCounts = {};
    const mostSerious = [...this.calls.values()].flatMap(
      (found) => changeKinds.find((kind) => found.includes(kind)) ?? [],
    );
    for (const kind of mostSerious) count(kinds, kind);
    const deciders = [...this.deciders.values()];
    return {
      callsReplayed: this.calls.size,
      changedCalls: mostSerious.length,
      kinds,
      changedEvents: this.changedEvents,
      deciders,
      changes: this.changes,
      hasMore: this.changes.length < deciders.reduce((sum, decider) => sum + totalOf(decider.kinds), 0),
    };
  }
}

function totalOf(kinds: KindCounts): number {
  return Object.values(kinds).reduce((sum, each) => sum + each, 0);
}

function count(kinds: KindCounts, kind: ChangeKind): void {
  kinds[kind] = (kinds[kind] ?? 0) + 1;
}

function isOutcome(type: string): boolean {
  return type === "runs" || type === "asks" || type === "refused";
}
