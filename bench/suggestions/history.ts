import { stringify } from "yaml";
import type { NewEvent } from "@/lib/core/events/types";
import { decoys, habits, type Pattern } from "./planted";
import { eventsOf, type Step } from "./session-events";
import { ordinaryWork, Random } from "./work";

export interface History {
  yaml: string;
  planted: Pattern[];
  isOutside: boolean;
  /** Each one's events, from the second on. */
  sessions: NewEvent[][];
}

const turnsInSession = 12;

/** A made-up app and its history: ordinary work, with up to three habits and three decoys at random places in it. */
export function historyOf(seed: number, turnCount?: number): History {
  const random = new Random(seed);
  const isOutside = random.chance(0.3);
  const someOf = (patterns: Pattern[], count: number) => {
    const fitting = patterns.filter(({ where }) => !where || (where === "outside") === isOutside);
    return [...new Set(random.times(count, () => random.pick(fitting)))];
  };
  const planted = someOf(habits, random.between(0, 3));
  const patterns = [...planted, ...someOf(decoys, 3)];

  // Each turn is a list of pieces, so that a pattern is put between two pieces of work.
  const pieces = random.times(turnCount ?? random.between(50, 150), () =>
    random.times(random.between(1, 5), () => ordinaryWork(random)),
  );
  const remembering = new Map(patterns.map((pattern) => [pattern, rememberingOf(random)]));
  const isTaken = (pattern: Pattern) => remembering.get(pattern)?.() ?? true;
  for (const pattern of patterns.filter(({ endsTurnsWith }) => !endsTurnsWith)) {
    for (let left = random.between(...(pattern.times ?? [20, 80])); left > 0 && !pattern.follows; left--) {
      const turn = random.pick(pieces);
      turn.splice(random.between(0, turn.length), 0, pattern.steps(random, isTaken(pattern)));
    }
  }
  let turns: Step[][] = pieces.map((turn) => turn.flat());
  // A step that follows every call to a tool comes last, so that it also follows the other patterns' calls.
  for (const pattern of patterns.toSorted(
    (a, b) => Number(a.follows?.tool === "shell.bash") - Number(b.follows?.tool === "shell.bash"),
  )) {
    const { follows, endsTurnsWith } = pattern;
    turns = turns.map((steps) => [
      ...steps.flatMap((step) =>
        step.tool === follows?.tool && step.answer !== "deny" && isTaken(pattern) ? [step, follows.step(step)] : [step],
      ),
      ...(steps.some(({ tool }) => tool === endsTurnsWith) ? pattern.steps(random, isTaken(pattern)) : []),
    ]);
  }

  const sessions = Array.from({ length: Math.ceil(turns.length / turnsInSession) }, (_, index) => [
    ...eventsOf(turns.slice(index * turnsInSession, (index + 1) * turnsInSession), isOutside),
  ]);
  const yaml = stringify({
    app: { app_id: `made-up-${seed}`, name: "Made up" },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {}, filesystem: {}, workspace: {}, http: {}, memory: {} } },
    runtime: { hooks: patterns.flatMap(({ hooks = [] }) => hooks) },
  });
  return { yaml, planted, isOutside, sessions };
}

/** An agent forgets a step from 4% to 14% of the time, and at least once. */
function rememberingOf(random: Random): () => boolean {
  const share = 0.86 + 0.1 * random.next();
  let untilMiss = random.between(1, 15);
  return () => --untilMiss !== 0 && random.chance(share);
}
