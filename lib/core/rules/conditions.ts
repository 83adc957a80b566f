import { paramAt } from "@/lib/core/catalog/params";
import { evaluateExpression, pathsIn } from "@/lib/core/expression/expression";
import { asText, type Json, type JsonObject, jsonText, textsIn, valueAt } from "@/lib/core/json";
import { includesText, lowerCased } from "@/lib/core/long-text";
import { allMatch, anyMatch, type Match } from "@/lib/core/meaning/match/match";
import { matchCommand } from "@/lib/core/meaning/match/match-command";
import { meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import { compilePattern } from "@/lib/core/patterns/pattern";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { parsePath } from "@/lib/core/template/parse";
import { excerpt } from "@/lib/core/text";
import { explainMatch, matchMeaning } from "./meaning-conditions";
import { type Moment, type MomentCall, type PlanState, resultAt, scopeOf } from "./moment";
import { testNotCalled } from "./not-called";
import { matchesTool } from "./tool-matcher";

export interface ConditionResult extends Match {
  /** Says which test decided, and on which value. It is a function so that the text is built only when needed. */
  because(): string;
}

/** Evaluates a hook's condition for one occurrence of an event. */
export function test(condition: Condition, moment: Moment, state: PlanState): ConditionResult {
  const { call, error } = moment;
  const { counts } = state;
  switch (condition.type) {
    case "always":
    case "never":
      return { holds: condition.type === "always", because: () => `the condition is ${condition.type}` };
    case "tool_name":
      return resultOf(
        condition,
        call !== undefined && matchesTool(condition.match, call.tool),
        (does) => `${call?.tool.id ?? "an event with no tool"} ${does} ${condition.match.join(" | ")}`,
      );
    case "tool_failed": {
      const failed = call?.result?.success === false;
      return resultOf(condition, failed, () =>
        failed ? "the call failed" : call?.result ? "the call succeeded" : "there is no result",
      );
    }
    case "param_matches": {
      const value = call && paramAt(call.tool, call.params, parsePath(condition.param));
      return search(condition, condition.param, value, condition.pattern, compilePattern(condition.pattern).test);
    }
    case "result_matches": {
      const value = resultAt(call?.result, parsePath(condition.path ?? ""));
      return search(
        condition,
        condition.path || "result",
        value,
        condition.pattern,
        compilePattern(condition.pattern).test,
      );
    }
    case "command_matches":
    case "path_matches":
    case "git_branch":
    case "sql_matches": {
      const match = matchMeaning(condition, call, state.facts);
      const because = () => {
        const typed =
          condition.type === "command_matches" &&
          !match.missingFact &&
          explainCommand(condition, match, call, state.facts);
        const caveat = match.missingFact ? `, but Sluice doesn't know ${match.missingFact}` : "";
        return typed || `${condition.type}: ${explainMatch(condition, match, call, state.facts)}${caveat}`;
      };
      return { holds: match.holds, missingFact: match.missingFact, because };
    }
    case "context_pressure":
      return exceeds(condition, counts.tokens / counts.window, condition.threshold);
    case "tool_calls":
      return exceeds(condition, counts.tools, condition.threshold);
    case "message_count":
      return exceeds(condition, counts.messages, condition.threshold);
    case "turn_count": {
      const { threshold = 0, every } = condition;
      const holds =
        counts.turn === threshold || (every !== undefined && counts.turn > threshold && counts.turn % every === 0);
      return resultOf(condition, holds, () => `this is turn ${counts.turn}`);
    }
    case "content_contains": {
      const keyword = condition.keyword.toLowerCase();
      const holds = state.recentMessages.some((text) => includesText(lowerCased(text), keyword));
      return resultOf(
        condition,
        holds,
        () =>
          `${shown(condition.keyword)} is ${holds ? "" : "not "}in ${state.readsPromptOnly ? "the message" : "the last five messages"}`,
      );
    }
    case "not_called": {
      const { holds, reason } = testNotCalled(condition, state);
      return resultOf(condition, holds, () => reason);
    }
    case "error_type": {
      const pattern = compilePattern(`^(?:${condition.match.replace(/(?<![.)\]])\*/g, ".*")})$`, { ignoreCase: true });
      return search(condition, "error", error?.code, condition.match, pattern.test);
    }
    case "expression": {
      const read = expressionReader(moment, state);
      const holds = evaluateExpression(condition.expr, read);
      const values = () => pathsIn(condition.expr).map((path) => `${path.join(".")} = ${shown(read(path) ?? null)}`);
      return resultOf(condition, holds, () => [`${condition.expr} is ${holds}`, ...values()].join(", "));
    }
    case "not": {
      const inner = test(condition.condition, moment, state);
      return { ...resultOf(condition, !inner.holds, inner.because), missingFact: inner.missingFact };
    }
    case "all_of":
    case "any_of": {
      const tried: ConditionResult[] = [];
      const combine = condition.type === "all_of" ? allMatch : anyMatch;
      const { holds, missingFact } = combine(condition.conditions, (part) => {
        const inner = test(part, moment, state);
        tried.push(inner);
        return inner;
      });
      const last = tried.at(-1);
      if (last && !missingFact && holds === (condition.type === "any_of")) return last;
      const because = () => tried.map((inner) => inner.because()).join("; ") || "the list is empty";
      return { ...resultOf(condition, holds, because), missingFact };
    }
  }
}

/** Quotes the command as it was typed, where the call has it in the condition's parameter. */
function explainCommand(
  condition: Extract<Condition, { type: "command_matches" }>,
  { holds }: Match,
  call: MomentCall | undefined,
  facts: PlanState["facts"],
): string | undefined {
  const { param, match, branch = [], except = [] } = condition;
  const value = call && paramAt(call.tool, call.params, parsePath(param));
  if (value === undefined && param === "command") return undefined;
  const listed = (lead: string, patterns: string[]) => (patterns.length > 0 ? lead + patterns.join(" | ") : "");
  const wanted = listed("", match) + listed(" on ", branch) + listed(", except ", except);
  const isFoundIn = (text: string) => holds && matchCommand(meaningOfCommand(text, facts), condition).holds;
  const quoted = search(condition, param, value, wanted, isFoundIn);
  return quoted.holds === holds ? quoted.because() : undefined;
}

function resultOf({ type }: Condition, holds: boolean, because: (does: string) => string): ConditionResult {
  return {
    holds,
    because() {
      return `${type}: ${because(holds ? "matches" : "does not match")}`;
    },
  };
}

function exceeds(condition: Condition, value: number, threshold: number): ConditionResult {
  const holds = value > threshold;
  return resultOf(condition, holds, () => `${Number(value.toFixed(3))} is ${holds ? "" : "not "}over ${threshold}`);
}

function search(
  condition: Condition,
  name: string,
  value: Json | undefined,
  wanted: string,
  isFoundIn: (text: string) => boolean,
): ConditionResult {
  if (value === undefined) return resultOf(condition, false, () => `there is no ${name}`);
  const found = textsIn(value).find(isFoundIn);
  return resultOf(condition, found !== undefined, (does) => {
    // Only the start of a long value is shown, and the match may be far beyond that.
    const isCut = excerpt(asText(value)) !== asText(value);
    const line = isCut ? found?.split("\n").find(isFoundIn) : undefined;
    return line ? `${name} ${does} ${wanted} in the line ${shown(line)}` : `${name} ${shown(value)} ${does} ${wanted}`;
  });
}

function shown(value: Json): string {
  return typeof value === "string" ? JSON.stringify(excerpt(value)) : excerpt(jsonText(value));
}

function expressionReader(moment: Moment, state: PlanState): (path: string[]) => Json | undefined {
  const { turn, tools, messages, tokens, window, maxTurns, openTasks = 0 } = state.counts;
  const numbers: JsonObject = {
    ...{ turn, tools, messages, tokens, pressure: tokens / window, max_turns: maxTurns },
    ...{ turn_count: turn, tool_calls: tools, message_count: messages, tokens_used: tokens, max_tokens: window },
    open_tasks: openTasks,
    tool_failed: moment.call?.result?.success === false,
  };
  const scope = scopeOf(moment, state);
  return (path) => valueAt(numbers, path) ?? scope.read(path);
}
