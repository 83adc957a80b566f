import { isObject, valueAt } from "@/lib/core/json";
import { allMatch, anyMatch, type Match, negated } from "@/lib/core/meaning/match/match";
import { matchCommand } from "@/lib/core/meaning/match/match-command";
import { matchSql } from "@/lib/core/meaning/match/match-sql";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { compilePattern } from "@/lib/core/patterns/pattern";
import type { RuleCondition } from "@/lib/core/spec/behavior";
import type { RuleCall } from "./rule-call";
import type { TrackedState } from "./tracked-state";

export interface RuleFacts {
  state: TrackedState;
  call?: RuleCall;
  param(name: string): string | undefined;
  target?: string;
  targetExists: boolean;
  text: string;
  turn: number;
  /** The number of calls that have run in this turn. Before a tool, the current call is not included. */
  callsInTurn: number;
  isFirstCall: boolean;
  inARow: number;
}

type Values = Required<RuleCondition>;

type Test<Value> = (value: Value, facts: RuleFacts, condition: RuleCondition) => boolean | Match;

const tests: { [Key in keyof Values]: Test<Values[Key]> } = {
  target_in_set: (name, { state, target }) => target !== undefined && Boolean(state.sets.get(name)?.has(target)),
  target_not_in_set: (name, { state, target }) => target !== undefined && !state.sets.get(name)?.has(target),
  target_exists_on_disk: (wanted, { targetExists }) => targetExists === wanted,
  counter_gte: ({ name, value }, { state }) => (state.counters.get(name) ?? 0) >= value,
  flag_is: ({ name, value }, { state }) => state.flags.has(name) === value,
  param_matches: ({ param, pattern }, facts) => isFound(pattern, facts.param(param)),
  param_contains: ({ param, value }, facts) => Boolean(facts.param(param)?.toLowerCase().includes(value.toLowerCase())),
  command_matches: (match, { call }, { except_commands: except }) =>
    call !== undefined && matchCommand(meaningOf(call, call.facts), { match, except }),
  // It is a part of `command_matches`, and no test of its own.
  except_commands: () => true,
  sql_matches: (pattern, { call }) => call !== undefined && matchSql(meaningOf(call, call.facts), { pattern }),
  no_text_before_tools: (wanted, { text }) => (text.trim() === "") === wanted,
  first_tool_this_turn: (wanted, { isFirstCall }) => isFirstCall === wanted,
  consecutive_gte: (count, { inARow }) => inARow >= count,
  tool_calls_this_turn_eq: (count, { callsInTurn }) => callsInTurn === count,
  result_has_lint_errors: (wanted, { call }) => hasLintErrors(call) === wanted,
  text_matches: (pattern, { text }) => isFound(pattern, text),
  all: (conditions, facts) => allMatch(conditions, (condition) => matchRule(condition, facts)),
  any: (conditions, facts) => anyMatch(conditions, (condition) => matchRule(condition, facts)),
  not: (condition, facts) => negated(matchRule(condition, facts)),
};

export function matchRule(condition: RuleCondition, facts: RuleFacts): Match {
  const test = <Key extends keyof Values>(key: Key, values: Partial<Values>): Match => {
    const value: Values[Key] | undefined = values[key];
    const answer = value === undefined || tests[key](value, facts, condition);
    return typeof answer === "boolean" ? { holds: answer } : answer;
  };
  return allMatch(Object.keys(condition) as (keyof Values)[], (key) => test(key, condition));
}

/** Whether a condition uses `target_exists_on_disk` at any depth. */
export function readsDisk({ target_exists_on_disk, all = [], any = [], not }: RuleCondition): boolean {
  return target_exists_on_disk !== undefined || [...all, ...any, ...(not ? [not] : [])].some(readsDisk);
}

function isFound(pattern: string, text: string | undefined): boolean {
  return text !== undefined && compilePattern(pattern, { ignoreCase: true }).test(text);
}

function hasLintErrors(call: RuleCall | undefined): boolean {
  return ["lint", "diagnostics"].some((key) => {
    const problems = valueAt(call?.result?.data, [key]);
    return Array.isArray(problems) && problems.some((problem) => isObject(problem) && problem.severity === "error");
  });
}
