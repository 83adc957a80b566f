import type { StoredEvent } from "@/lib/core/events/types";
import { type Occurrence, Recording, type StreamFacts } from "@/lib/core/simulation/backtest/recording";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { isBuiltInPack } from "@/lib/core/spec/pack/pack-library";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { counted } from "@/lib/core/text";
import { Approvals } from "./approvals";
import { IdleHooks } from "./idle-hooks";
import { PackCatches } from "./pack-catches";
import { maxDistance } from "./pipe-habit";
import { type ScannedCall, scannedCallOf } from "./scanned-call";
import { SkippedSteps } from "./skipped-steps";
import type { Finding, PackEvidence, ScannedApp } from "./suggestion";
import { Unguarded } from "./unguarded";

/** One stored event of an app's history. `size` is the length of its text. */
export interface HistoryRow extends StreamFacts {
  streamId: string;
  agentId: string | null;
  event: StoredEvent;
  size: number;
}

/**
 * The latest occurrences are held back until this many follow them, since later events add a call's result and
 * approval.
 */
const waitingOccurrences = 100;
/**
 * A long session is processed in parts. A part ends with the turn in which it reaches this size, or at once at four
 * times this size.
 */
const part = { calls: 250, bytes: 2 * 1024 * 1024 };

/** Reads an app's history once, and passes each call to the detectors. Its generators yield between small steps. */
export class Scan {
  /** How many calls it has read. */
  calls = 0;
  private stream: { id: string; recording: Recording } | undefined;
  /** The agent's calls that ran in the current part of the session, and the size of their events. */
  private ran: ScannedCall[] = [];
  private bytes = 0;
  private answeredTurn: number | undefined;
  private readonly skipped: SkippedSteps;
  private readonly unguarded: Unguarded;
  private readonly ownPacks: PackCatches;
  private readonly approvals: Approvals;
  private readonly idle: IdleHooks;

  /** `packs` are the built-in ones that the app lacks, as they would act in it. */
  constructor(
    private readonly scanned: ScannedApp,
    packs: AppliedPack[],
  ) {
    this.skipped = new SkippedSteps(scanned);
    this.unguarded = new Unguarded(scanned, packs);
    this.ownPacks = new PackCatches(scanned.app.packs?.filter(({ name }) => isBuiltInPack(name)) ?? []);
    this.approvals = new Approvals(scanned);
    this.idle = new IdleHooks(scanned);
  }

  /** The rows come stream by stream, with the latest stream first. */
  *read(rows: Iterable<HistoryRow>): Generator<void, void> {
    for (const { streamId, agentId, event, size, workdir, user } of rows) {
      if (this.stream?.id !== streamId) {
        yield* this.endStream();
        const recording = new Recording(streamId, agentId, this.scanned.tools, { workdir, user });
        this.stream = { id: streamId, recording };
      }
      const { recording } = this.stream;
      recording.read(event);
      this.bytes += size;
      if (event.type === "hooks.planned") {
        for (const { hookId } of [...event.data.fired, ...(event.data.watched ?? [])]) this.idle.noteFired(hookId);
      }
      if (recording.occurrences.length >= 2 * waitingOccurrences)
        yield* this.take(recording.release(waitingOccurrences));
      yield;
    }
  }

  *findings(): Generator<void, Finding[]> {
    yield* this.endStream();
    const others = [this.unguarded, this.approvals, this.idle].flatMap((detector) => detector.findings());
    return [...(yield* this.skipped.findings()), ...others];
  }

  /** What the app's own built-in packs would have stopped in imported sessions, where no hook ran. Call `findings` first. */
  caught(): PackEvidence[] {
    return this.ownPacks.catches().map(({ pack: { name }, effects, evidence }) => {
      const summary = `Of ${counted(evidence.total, "imported call")}, ${quoted(name)} would have ${effects}.`;
      return { pack: name, evidence: { summary, ...evidence } };
    });
  }

  private *take(occurrences: Occurrence[]): Generator<void, void> {
    for (const occurrence of occurrences) {
      if (occurrence.type === "event" && occurrence.moment.event === "stop") yield* this.endTurn(occurrence);
      if (occurrence.type !== "asked") continue;
      const call = scannedCallOf(occurrence, this.scanned.tools);
      if (!call) continue;
      this.calls += 1;
      for (const detector of [this.unguarded, this.approvals, this.idle]) detector.take(call);
      if (this.stream?.recording.isImported) this.ownPacks.take(call);
      if (call.result && occurrence.call.by.type === "agent") this.ran.push(call);
      if (this.isPartOver(4)) {
        for (const last of this.ran.slice(-maxDistance.withValues)) last.isCutShort = true;
        yield* this.endPart();
      }
      yield;
    }
  }

  /**
   * Marks the turn's last call. Only the first answer counts, since a check that a gate forced afterwards is no habit.
   */
  private *endTurn({ facts: { counts } }: Occurrence): Generator<void, void> {
    const last = this.ran.at(-1);
    if (last?.state.counts.turn === counts.turn && this.answeredTurn !== counts.turn) last.endsTurn = true;
    this.answeredTurn = counts.turn;
    if (this.isPartOver(1)) yield* this.endPart();
  }

  private isPartOver(times: number): boolean {
    return this.ran.length >= times * part.calls || this.bytes >= times * part.bytes;
  }

  private *endStream(): Generator<void, void> {
    yield* this.take(this.stream?.recording.release(0) ?? []);
    yield* this.endPart();
    this.stream = this.answeredTurn = undefined;
  }

  private *endPart(): Generator<void, void> {
    const { ran, bytes } = this;
    [this.ran, this.bytes] = [[], 0];
    // A chat's turn with no answer was stopped, failed or is still running. Some outside agents report no answers.
    const answered = new Set(ran.filter(({ endsTurn }) => endsTurn).map(({ state }) => state.counts.turn));
    for (const call of ran) call.isCutShort ||= !call.logged.facts.client && !answered.has(call.state.counts.turn);
    if (ran.length > 0) yield* this.skipped.take(ran, bytes);
  }
}
