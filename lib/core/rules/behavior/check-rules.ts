import type { EventData } from "@/lib/core/events/types";
import { missingFactNote } from "@/lib/core/meaning/match/match";
import type { Behavior, Rule } from "@/lib/core/spec/behavior";
import { excerpt } from "@/lib/core/text";
import { isTriggeredBy, paramText, type RuleCall, targetOf } from "./rule-call";
import { matchRule, type RuleFacts, readsDisk } from "./rule-condition";
import { rulesOf } from "./rules-of";
import { type PastCall, stateAfter, type TrackedState } from "./tracked-state";

/** A point at which behaviour rules are checked: before a tool, after one, or on the model's text. */
export interface RuleCheckpoint {
  when: Rule["when"];
  call?: RuleCall;
  /** What the model has written in this turn; for `on_text`, in this reply. */
  text: string;
  turn: number;
  /** The session's calls, in an array that only grows. After a tool, it ends with this call. */
  history: readonly PastCall[];
  /** What the rules tracked over the calls before `history`, where it doesn't start at the first. */
  tracked?: TrackedState;
  /** Whether the path that `targetToStat` returned exists. */
  targetExists?: boolean;
}

export type FiredRule = EventData["rules.fired"]["rules"][number];

/** The behaviour rules that fire at a checkpoint, with their messages filled in. */
export function checkRules(behavior: Behavior, moment: RuleCheckpoint): FiredRule[] {
  const facts = factsOf(behavior, moment);
  return rulesAt(behavior, moment.when, moment.call).flatMap(({ id, action, condition, message, description }) => {
    const { holds, missingFact } = matchRule(condition, facts);
    const blocksUndecided = missingFact !== undefined && action === "block" && moment.when === "pre_tool";
    if (!holds && !blocksUndecided) return [];
    const text = fill(message ?? description ?? `This goes against the rule ${id}.`, facts).trim();
    return [{ ruleId: id, action, message: blocksUndecided ? `${text} (${missingFactNote(missingFact)})` : text }];
  });
}

/** The path whose existence the rules need to know before this call, if they need any. */
export function targetToStat(behavior: Behavior, call: RuleCall): string | undefined {
  return rulesAt(behavior, "pre_tool", call).some(({ condition }) => readsDisk(condition)) ? targetOf(call) : undefined;
}

const headings = { block: "[BEHAVIOR BLOCKED]", warn: "[BEHAVIOR WARNING]", remind: "[BEHAVIOR REMINDER]" };

/** What the model is told when a rule fires. */
export function ruleNotice({ ruleId, action, message }: FiredRule): string {
  return `${headings[action]} ${message}\nRule: ${ruleId}`;
}

function rulesAt(behavior: Behavior, when: Rule["when"], call: RuleCall | undefined): Rule[] {
  return rulesOf(behavior).filter((rule) => rule.when === when && (!call || isTriggeredBy(rule.trigger, call)));
}

function factsOf(
  behavior: Behavior,
  { when, call, text, turn, targetExists = false, ...past }: RuleCheckpoint,
): RuleFacts {
  const state = stateAfter(behavior, past.history, past.tracked);
  const last = state.last?.turn === turn ? state.last : undefined;
  const callsInTurn = last?.callsInTurn ?? 0;
  const pending = when === "pre_tool" ? 1 : 0;
  return {
    state,
    call,
    param: (name) => call && paramText(call, name),
    target: call && targetOf(call),
    targetExists,
    text,
    turn,
    callsInTurn,
    isFirstCall: call !== undefined && callsInTurn + pending === 1,
    inARow: (last && last.tool === call?.tool.id ? last.inARow : 0) + pending,
  };
}

/** Fills in a message's known `{…}` fields. It makes one pass, so `{target}` inside a parameter is not expanded. */
function fill(message: string, facts: RuleFacts): string {
  const { state, call } = facts;
  const values = new Map<string, (name: string) => string | number | boolean>([
    ["target", () => excerpt(facts.target ?? "", 500)],
    ["tool", () => call?.tool.shortName ?? call?.tool.id ?? ""],
    ["turn", () => facts.turn],
    ["tool_calls_this_turn", () => facts.callsInTurn],
    ["consecutive_same_tool", () => facts.inARow],
    ["param:", (name) => excerpt(facts.param(name) ?? "", 100)],
    ["counter:", (name) => state.counters.get(name) ?? 0],
    ["set_count:", (name) => state.sets.get(name)?.size ?? 0],
    ["flag:", (name) => state.flags.has(name)],
  ]);
  return message.replace(/\{([a-z_]{1,30}:?)([\w.-]*)\}/g, (whole, key: string, name: string) =>
    name && !key.endsWith(":") ? whole : String(values.get(key)?.(name) ?? whole),
  );
}
