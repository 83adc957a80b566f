import { type Json, textsIn } from "@/lib/core/json";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import type { Hook } from "@/lib/core/spec/hooks/hook";

/** Whether the hook reads the working directory, the project, the branch or where links lead. */
export function needsMachineFacts(hook: Hook): boolean {
  return needsOf(hook).machine;
}

/** Whether the hook reads `session.user`, which costs a query. */
export function needsUser(hook: Hook): boolean {
  return needsOf(hook).user;
}

const needsOf = memoizeByObject(({ enabled, condition, action }: Hook) => {
  const texts = enabled ? textsIn([condition, action] as Json) : [];
  const mentions = (path: RegExp) => texts.some((text) => path.test(text));
  return {
    machine: (enabled && testsMachine(condition)) || mentions(/\bsession\W{1,2}(cwd|project|branch)\b/),
    user: mentions(/\bsession\W{1,2}user\b/),
  };
});

function testsMachine(condition: Condition): boolean {
  if (condition.type === "not") return testsMachine(condition.condition);
  if ("conditions" in condition) return condition.conditions.some(testsMachine);
  if (condition.type === "command_matches") return condition.branch !== undefined;
  return condition.type === "path_matches" || condition.type === "git_branch";
}
