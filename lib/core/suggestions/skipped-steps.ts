import { mainCommandOf } from "./call-kinds";
import { type CheckHabit, findChecks, finishedTurnsOf, suggestCheck } from "./check-habit";
import { findPipes } from "./find-pipes";
import type { PatternTrigger, PipeHabit } from "./pipe-habit";
import type { ScannedCall } from "./scanned-call";
import { subjectOf, suggestPipe } from "./suggest-pipe";
import type { Finding, ScannedApp } from "./suggestion";
import { Tally } from "./tally";

/** How much of the latest history is held in memory to find habits in. */
const recent = { calls: 10_000, bytes: 24 * 1024 * 1024 };

/**
 * Finds the steps that an agent nearly always takes and sometimes skips. Habits are found in the latest sessions, and
 * then only counted through the older ones, so memory does not grow with the history.
 */
export class SkippedSteps {
  private held: { sessions: ScannedCall[][]; calls: number; bytes: number } | undefined = {
    sessions: [],
    calls: 0,
    bytes: 0,
  };
  /**
   * Each habit with its count in the latest sessions alone. That count is used if the habit is too new to show in the
   * total.
   */
  private readonly pipes = new Map<PipeHabit, PatternTrigger>();
  private readonly checks = new Map<CheckHabit, Tally>();

  constructor(private readonly scanned: ScannedApp) {}

  /** `calls` are the agent's own that ran in one session, or in a part of one, in order. The latest session comes first. */
  *take(calls: ScannedCall[], bytes: number): Generator<void, void> {
    const { held } = this;
    if (!held) return yield* count([calls], [...this.pipes.keys()], [...this.checks.keys()]);
    held.sessions.push(calls);
    held.calls += calls.length;
    held.bytes += bytes;
    if (held.calls >= recent.calls || held.bytes >= recent.bytes) yield* this.findHabits();
  }

  *findings(): Generator<void, Finding[]> {
    yield* this.findHabits();
    const pipes = [...this.pipes]
      .flatMap(([habit, latest]) => {
        const trigger = [habit.trigger, latest].find((each) => each?.tally.isHabit);
        return trigger ? [{ habit, trigger }] : [];
      })
      .sort((a, b) => b.trigger.tally.count - a.trigger.tally.count);
    const checks = [...this.checks]
      .flatMap(([habit, latest]) => {
        const tally = [habit.tally, latest].find(({ isHabit }) => isHabit);
        return tally ? [{ habit, tally }] : [];
      })
      .sort((a, b) => +b.habit.isAfterChanges - +a.habit.isAfterChanges || b.tally.lowerBound - a.tally.lowerBound);

    // Several habits may explain the same step. Only the best one counts, even if that has nothing to suggest.
    const explained = new Set<string>();
    const isNew = (step: string) => !explained.has(step) && Boolean(explained.add(step));
    const piped = new Set(pipes.map(({ habit }) => mainCommandOf(habit.step.commands)));
    return [
      ...pipes.map(
        ({ habit, trigger }) => isNew(subjectOf(habit).join(" ")) && suggestPipe(habit, trigger, this.scanned),
      ),
      ...checks.map(
        ({ habit, tally }) => !piped.has(habit.name) && isNew(habit.name) && suggestCheck(habit, tally, this.scanned),
      ),
    ].flatMap((finding) => finding || []);
  }

  private *findHabits(): Generator<void, void> {
    if (!this.held) return;
    const { sessions } = this.held;
    this.held = undefined;
    const pipes = yield* findPipes(sessions, this.scanned.tools);
    const checks = findChecks(sessions.flatMap(finishedTurnsOf));
    yield* count(sessions, pipes, checks);
    for (const habit of pipes) {
      const { trigger } = habit;
      if (trigger?.tally.isPromising) this.pipes.set(habit, trigger);
      yield;
    }
    for (const habit of checks) if (habit.tally.isPromising) this.checks.set(habit, Tally.sum([habit.tally]));
  }
}

function* count(sessions: ScannedCall[][], pipes: PipeHabit[], checks: CheckHabit[]): Generator<void, void> {
  for (const calls of sessions) {
    const turns = finishedTurnsOf(calls);
    for (const habit of pipes) yield habit.count(calls);
    for (const habit of checks) yield habit.count(turns);
  }
}
