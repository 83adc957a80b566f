import { paramAt } from "@/lib/core/catalog/params";
import { splitToolId } from "@/lib/core/catalog/tool";
import { type Json, type Path, textsIn } from "@/lib/core/json";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { test } from "@/lib/core/rules/conditions";
import { type Moment, resultAt } from "@/lib/core/rules/moment";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { nearest } from "@/lib/core/spec/reader/nearest";
import { parsePath } from "@/lib/core/template/parse";
import type { ScannedCall } from "./scanned-call";

/** A change of one pattern that makes a condition hold. `path` is the pattern's place within the condition. */
export interface Repair {
  path: Path;
  from: string;
  to: string;
}

/** How close a call came to meeting a condition that it didn't meet. */
export interface NearMiss {
  /** From 0, for a call that has nothing of what the condition looks for, to 1. */
  closeness: number;
  /** Set when these small changes make the condition hold. */
  repairs?: Repair[];
}

/** How a kind of condition compares its patterns with a call. */
interface Comparison {
  field: "match" | "pattern";
  patterns: string[];
  /** What the patterns are tried on. */
  texts: string[];
  /** Slightly wider forms of a pattern, for the usual mistakes with this kind. */
  widen(pattern: string): string[];
}

const far: NearMiss = { closeness: 0 };
const mostTexts = 10;
const textCharacters = 500;
/** Shorter words differ by one letter too often, as `rm` and `rg` do. */
const shortestTypo = 4;

/** Measures how close a call is to meeting a condition, and looks for small repairs that would make it hold. */
export function nearMissOf(condition: Condition, event: Moment["event"], call: ScannedCall, at: Path = []): NearMiss {
  const holds = (tried: Condition) => test(tried, { event, call }, call.state).holds;
  if (holds(condition)) return { closeness: 1, repairs: [] };
  if ("conditions" in condition) {
    const parts = condition.conditions.map((part, index) =>
      nearMissOf(part, event, call, [...at, "conditions", index]),
    );
    if (condition.type === "any_of") return parts.reduce(nearerOf, far);
    const repairs = parts.every((part) => part.repairs) ? parts.flatMap((part) => part.repairs ?? []) : undefined;
    return { closeness: parts.reduce((product, { closeness }) => product * closeness, 1), repairs };
  }

  const { field, patterns = [], texts = [], widen } = comparisonOf(condition, call) ?? {};
  const tried = texts.slice(0, mostTexts).map((text) => wordsIn(text.slice(0, textCharacters)));
  const misses = patterns.flatMap((from, index) =>
    tried.map((words): NearMiss => {
      const { closeness, corrected } = compare(from, words);
      if (closeness < 1 || !field) return { closeness };
      const isList = field === "match";
      const to = [corrected, ...(widen?.(corrected) ?? [])].find((pattern) =>
        holds({ ...condition, [field]: isList ? [pattern] : pattern }),
      );
      return { closeness, repairs: to ? [{ path: [...at, field, ...(isList ? [index] : [])], from, to }] : undefined };
    }),
  );
  return misses.reduce(nearerOf, far);
}

/** The closer of two misses, or the first on a tie. A miss that can be repaired is closer than any that can't. */
export function nearerOf<Miss extends NearMiss>(a: Miss, b: Miss): Miss {
  const rank = ({ closeness, repairs }: Miss) => (repairs ? 2 : closeness);
  return rank(b) > rank(a) ? b : a;
}

function comparisonOf(condition: Condition, call: ScannedCall): Comparison | undefined {
  const meaning = () => meaningOf(call, call.state.facts);
  const search = (pattern: string, value: Json | undefined): Comparison => ({
    ...{ field: "pattern", patterns: [pattern], texts: value === undefined ? [] : textsIn(value) },
    widen: (each) => [`(?i)${each}`, each.replace(/^\^|(?<!\\)\$$/g, "")],
  });
  switch (condition.type) {
    case "tool_name": {
      const { id, shortName = splitToolId(id).action } = call.tool;
      return { field: "match", patterns: condition.match, texts: [id, shortName], widen: () => [] };
    }
    case "command_matches": {
      const texts = meaning().commands.map(({ words }) => words.map(({ text }) => text).join(" "));
      const widen = (each: string) => (/ \w+$/.test(each) ? [`${each}:*`] : []);
      return { field: "match", patterns: condition.match, texts, widen };
    }
    case "path_matches": {
      const texts = meaning().paths.map(({ path }) => path);
      return { field: "match", patterns: condition.match ?? [], texts, widen: (each) => [`**/${each}`] };
    }
    case "param_matches":
      return search(condition.pattern, paramAt(call.tool, call.params, parsePath(condition.param)));
    case "result_matches":
      return search(condition.pattern, resultAt(call.result, parsePath(condition.path ?? "")));
    default:
      return undefined;
  }
}

/** Letters after a backslash or in `(?i)` belong to a regular expression's syntax. */
const word = /(?<![\\?])\b[a-z][a-z\d]+/gi;

function wordsIn(text: string): string[] {
  return text.match(word) ?? [];
}

/** The share of a pattern's words that a text has, with a typo of one letter allowed, and the pattern with those fixed. */
function compare(pattern: string, words: string[]): { closeness: number; corrected: string } {
  const found: boolean[] = [];
  const corrected = pattern.replace(word, (wanted) => {
    const same =
      words.find((each) => each === wanted) ?? words.find((each) => each.toLowerCase() === wanted.toLowerCase());
    const meant = same ?? (wanted.length >= shortestTypo ? nearest(wanted, words, 1) : undefined);
    found.push(meant !== undefined);
    return meant ?? wanted;
  });
  // The first word is the program, the module or the folder. If it differs, the rest doesn't count.
  return { closeness: found[0] ? found.filter(Boolean).length / found.length : 0, corrected };
}
