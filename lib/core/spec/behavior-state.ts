import { closest } from "fastest-levenshtein";
import type { Path } from "@/lib/core/json";
import type { Behavior, RuleCondition, StateTracking } from "./behavior";

export const editTools = ["edit", "multi_edit"];
export const changeTools = [...editTools, "write"];
const searchTools = ["grep", "glob"];

const testCommand =
  String.raw`\b(pytest|unittest|tox|vitest|jest|mocha|rspec|phpunit|ctest|node --test|make check|` +
  String.raw`(npm|pnpm|yarn|bun|deno|go|cargo|dotnet|mvn|gradlew?|make|mix|swift|rake|playwright)\s+(run\s+)?test)\b`;

/** The sets, counters and flags that the built-in behaviour rules read. */
export const builtInTracking: StateTracking = {
  sets: {
    read_files: { add_on: ["read"], aliases: [] },
    edited_files: { add_on: editTools, aliases: [] },
    written_files: { add_on: ["write"], aliases: [] },
    searched_patterns: { add_on: searchTools, target: "pattern", aliases: [] },
  },
  counters: {
    reads_since_search: { increment_on: ["read"], reset_on: searchTools },
    changes_since_test: {
      increment_on: changeTools,
      reset_on: [],
      reset_when: { tool: "bash", param: "command", matches: testCommand },
    },
  },
  flags: { has_web_searched: { set_on: ["search", "web_search", "web.*"], unset_on: [] } },
};

/** The app's `state_tracking` merged over the built-in entries, which the built-in rules need in order to work. */
export function trackingOf({ state_tracking: own }: Behavior): StateTracking {
  return {
    sets: { ...builtInTracking.sets, ...own?.sets },
    counters: { ...builtInTracking.counters, ...own?.counters },
    flags: { ...builtInTracking.flags, ...own?.flags },
  };
}

/** Finds the sets, counters and flags that a rule reads but nothing tracks. Such a rule would always or never fire. */
export function untrackedNames(behavior: Behavior): { path: Path; message: string }[] {
  const tracking = trackingOf(behavior);

  function check(kind: keyof StateTracking, name: string | undefined, path: Path) {
    if (name === undefined || Object.hasOwn(tracking[kind], name)) return [];
    const nearest = closest(name, Object.keys(tracking[kind]));
    const message = `Nothing tracks \`${name}\`. Did you mean \`${nearest}\`? If not, add it to \`state_tracking.${kind}\`.`;
    return [{ path, message }];
  }

  function within(condition: RuleCondition, path: Path): ReturnType<typeof check> {
    return [
      ...check("sets", condition.target_in_set, [...path, "target_in_set"]),
      ...check("sets", condition.target_not_in_set, [...path, "target_not_in_set"]),
      ...check("counters", condition.counter_gte?.name, [...path, "counter_gte", "name"]),
      ...check("flags", condition.flag_is?.name, [...path, "flag_is", "name"]),
      ...(condition.all ?? []).flatMap((inner, index) => within(inner, [...path, "all", index])),
      ...(condition.any ?? []).flatMap((inner, index) => within(inner, [...path, "any", index])),
      ...(condition.not ? within(condition.not, [...path, "not"]) : []),
    ];
  }

  return [
    ...behavior.rule_definitions.flatMap((rule, index) =>
      within(rule.condition, ["rule_definitions", index, "condition"]),
    ),
    ...behavior.custom.flatMap((rule, index) =>
      check("sets", rule.condition.not_in, ["custom", index, "condition", "not_in"]),
    ),
  ];
}
