import { memoizeByObject } from "@/lib/core/memoize-by-object";
import type { Behavior, CustomRule, Rule, RuleCondition } from "@/lib/core/spec/behavior";
import { type BuiltInId, builtInRules } from "./built-in-rules";
import { noProfile, profiles } from "./profiles";

/** The rules in force: the built-in ones that are on and not replaced, then the app's own. */
export const rulesOf = memoizeByObject((behavior: Behavior): Rule[] => {
  const own = [...behavior.rule_definitions, ...behavior.custom.map(fromCustom)];
  const replaced = new Set(own.map(({ id }) => id));
  return [...builtInsOf(behavior).filter(({ id }) => !replaced.has(id)), ...own];
});

function builtInsOf({ profile, rules: switches }: Behavior): Rule[] {
  const { thresholds, rules: chosen } = profile ? profiles[profile] : noProfile;
  const sameTool = switches.max_sequential_same_tool;
  const rules = builtInRules({
    blindReads: switches.max_blind_reads ?? thresholds.blindReads,
    untestedChanges: switches.changes_before_test_reminder ?? thresholds.untestedChanges,
    sameTool: typeof sameTool === "number" ? sameTool : thresholds.sameTool,
  });
  const ids = Object.keys(rules) as BuiltInId[];
  return ids.filter((id) => switches[id] ?? chosen.includes(id)).map((id) => ({ id, ...rules[id] }));
}

function fromCustom({ id, rule, enforce, condition, ...rest }: CustomRule, index: number): Rule {
  const { param = "target", contains, matches, not_in, path_matches } = condition;
  const all: RuleCondition[] = [];
  if (contains) all.push({ param_contains: { param, value: contains } });
  if (matches) all.push({ param_matches: { param, pattern: matches } });
  if (not_in) all.push({ target_not_in_set: not_in });
  if (path_matches) all.push({ param_matches: { param: "target", pattern: patternOfGlob(path_matches) } });
  return { ...rest, id: id ?? `custom_${index + 1}`, description: rule, when: enforce, condition: { all } };
}

function patternOfGlob(glob: string): string {
  const wildcards: Record<string, string> = { "**/": "(.*/)?", "*": ".*", "?": "." };
  return `(^|/)${glob.replace(/\*\*\/|[*?.+^$|()[\]{}\\]/g, (mark) => wildcards[mark] ?? `\\${mark}`)}$`;
}
