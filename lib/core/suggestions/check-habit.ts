import { draftApp } from "@/lib/core/drafting/draft-app";
import { asText, type Json, jsonText } from "@/lib/core/json";
import { allHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import { oneOf, quoted } from "@/lib/core/spec/reader/nearest";
import { counted } from "@/lib/core/text";
import { changesFiles, isCheck, mainCommandOf } from "./call-kinds";
import type { ScannedCall } from "./scanned-call";
import type { Finding, ScannedApp } from "./suggestion";
import { shareOf, Tally } from "./tally";
import { hookIdOf } from "./wording";

/** A command or a tool that an agent runs to verify its work, such as `npm test`. */
export type Check = { command: string } | { tool: string };

const mostChecks = 30;
const mostTriggers = 20;

/**
 * A possible habit of running a check before finishing, such as `npm test` after editing files. It counts the turns in
 * which the check follows the last call to one of the tools in `after`, as `not_called` does.
 */
export class CheckHabit {
  readonly tally = new Tally();

  constructor(
    readonly check: Check,
    readonly after: string[],
    /** Whether `after` is all the tools that change files. */
    readonly isAfterChanges: boolean,
  ) {}

  get name(): string {
    return "tool" in this.check ? this.check.tool : this.check.command;
  }

  /** `turns` are those that the agent finished, each with its calls in order. */
  count(turns: ScannedCall[][]): void {
    for (const calls of turns) {
      const last = calls.findLastIndex((call) => this.after.includes(call.tool.id) && !this.isCheck(call));
      const trigger = calls[last];
      if (trigger) this.tally.add(trigger, calls.slice(last).some(this.isCheck));
    }
  }

  private isCheck = ({ tool, commands }: ScannedCall): boolean =>
    "tool" in this.check ? tool.id === this.check.tool : commands.includes(this.check.command);
}

/** A session's calls by turn, without the turns that never came to an answer. */
export function finishedTurnsOf(calls: ScannedCall[]): ScannedCall[][] {
  const turns: ScannedCall[][] = [];
  let turn: ScannedCall[] = [];
  for (const call of calls) {
    if (turn[0]?.state.counts.turn !== call.state.counts.turn) turn = [];
    turn.push(call);
    if (call.endsTurn) turns.push([...turn]);
  }
  return turns;
}

/**
 * The possible habits in these turns, not yet counted. Each frequent check is paired with the tools that change files,
 * and with each frequent tool that isn't read-only.
 */
export function findChecks(turns: ScannedCall[][]): CheckHabit[] {
  const calls = turns.flat();
  const frequent = (keys: string[], most: number) =>
    [...countsOf(keys)]
      .filter(([, count]) => count >= 3)
      .sort(([, a], [, b]) => b - a)
      .slice(0, most)
      .map(([key]) => key);
  const toolsOf = (some: ScannedCall[]) => some.map(({ tool }) => tool.id);
  const commands = calls.flatMap((call) => call.commands);
  const named = commands.filter((command) => isCheck({ command }));
  const checks: Check[] = [
    ...frequent([...named, ...closingCommands(turns, countsOf(commands))], mostChecks).map((command) => ({ command })),
    ...frequent(toolsOf(calls), Infinity).flatMap((tool) => (isCheck({ tool }) ? { tool } : [])),
  ];
  const changing = [...new Set(toolsOf(calls.filter(({ tool, params }) => changesFiles(tool, params))))].sort();
  const acting = frequent(toolsOf(calls.filter(({ isReadOnly }) => !isReadOnly)), mostTriggers);
  return checks.flatMap((check) => [
    new CheckHabit(check, changing, true),
    ...acting.map((tool) => new CheckHabit(check, [tool], false)),
  ]);
}

/**
 * The commands that nearly always end a turn, with the same text each time. They count as checks whatever their names.
 */
function closingCommands(turns: ScannedCall[][], uses: Map<string, number>): string[] {
  const closing = turns.flatMap((calls) => calls.slice(-1)).filter(({ commands }) => commands.length > 0);
  const times = countsOf(closing.map(({ params }) => asText(params.command ?? "")));
  return closing.flatMap(({ commands, params }) => {
    const name = mainCommandOf(commands);
    return (times.get(asText(params.command ?? "")) ?? 0) >= 0.8 * (uses.get(name) ?? 0) ? [name] : [];
  });
}

function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/**
 * Suggests a `stop` hook that requires the check. Undefined if the agent never skipped it, or a hook already handles
 * it.
 */
export function suggestCheck(habit: CheckHabit, tally: Tally, { app }: ScannedApp): Finding | undefined {
  const { check, name, after, isAfterChanges } = habit;
  const { sample, count, total } = tally;
  const isHandled = allHooksOf(app).some(({ on, condition, action }) =>
    ["stop", "turn_end"].includes(on)
      ? jsonText([condition, action]).includes(name)
      : on === "tool_end" && jsonText(action).includes(name),
  );
  if (!sample || isHandled) return undefined;

  const [does, did] = "tool" in check ? ["Call", "called"] : ["Run", "ran"];
  const cause = isAfterChanges ? "changed a file" : `called ${oneOf(after)}`;
  const hook = {
    id: hookIdOf(name, "before finishing"),
    on: "stop",
    condition: { type: "not_called", ["tool" in check ? "tools" : "commands"]: [name], after },
    action: { type: "gate", reason: `${does} ${quoted(name)} before you finish, since you ${cause}.` },
  };
  const calls: Json[] = [{ tool: sample.tool.id }, { tool: "shell.bash", ...check }];
  const testWith = (name: string, made: Json[], expect: Json) => ({ name, on: "stop", given: { calls: made }, expect });
  return {
    kind: "skipped_step",
    subject: ["stop", name],
    title: `${does} ${quoted(name)} before finishing`,
    evidence: {
      summary:
        `In ${shareOf(tally)} turns in which the agent ${cause}, it then ${did} ${quoted(name)} before it answered. ` +
        `It skipped that in ${counted(total - count, "turn")}. A hook would make it continue each time.`,
      ...{ count, total, calls: tally.calls },
    },
    draft: (file) =>
      draftApp(file, [{ type: "add_hook", hook }], ({ ids }) => [
        testWith(`The agent is sent back if it has skipped ${name}`, calls.slice(0, 1), { fired: ids }),
        testWith(`The agent may finish after ${name}`, calls, { skipped: ids }),
      ]),
  };
}
