import { pathsIn } from "@/lib/core/expression/expression";
import type { Path } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { PathRule } from "@/lib/core/meaning/match/match-path";
import { compilePattern } from "@/lib/core/patterns/pattern";
import type { Agent } from "@/lib/core/spec/agent";
import { agentsOf, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { type Action, actionDeclarations } from "@/lib/core/spec/hooks/actions";
import { type Condition, conditionDeclarations } from "@/lib/core/spec/hooks/conditions";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { type Hook, hookSchema } from "@/lib/core/spec/hooks/hook";
import { oneOf, quoted } from "@/lib/core/spec/reader/nearest";
import { formatPath } from "@/lib/core/spec/reader/report";
import { typedStringsIn } from "@/lib/core/spec/reader/typed-strings";
import { parsePath } from "@/lib/core/template/parse";
import { type FieldCheck, fieldCheckFor, fieldsSetBy } from "./call-fields";
import { checkDestination } from "./destinations";
import type { AppCheck } from "./findings";
import { checkPlaceholders, hasValueOn, typoHintFor } from "./hook-placeholders";
import { checkTypedString } from "./typed-strings";

const eventsOfAction = new Map(actionDeclarations.map((each) => [each.shape.type.value, each.meta()?.events]));
const eventsOfCondition = new Map(conditionDeclarations.map((each) => [each.shape.type.value, each.meta()?.events]));

interface HookCheck extends AppCheck {
  checkField: FieldCheck;
}

export function checkHooks(check: AppCheck): void {
  const hooks = placedHooks(check.app);
  const oneTooMany = hooks[limits.hooksPerApp];
  if (oneTooMany) {
    check.error(
      oneTooMany.path,
      `An app can have ${limits.hooksPerApp} hooks, and this has ${hooks.length}. Remove some.`,
    );
    return;
  }

  const setByHooks = fieldsSetBy(hooks.map(({ hook }) => hook));
  const firstWithId = new Map<string, Path>();
  for (const { hook, agent, path } of hooks) {
    const first = firstWithId.get(hook.id);
    if (first) check.error([...path, "id"], `${formatPath(first)} has the id ${quoted(hook.id)} too. Rename one.`);
    else firstWithId.set(hook.id, path);
    const checkField = fieldCheckFor(hook, setByHooks, check);
    checkHook(hook, path, agentsOf(check.app, { agent }), { ...check, checkField });
  }
}

function checkHook(hook: Hook, path: Path, agents: Agent[], check: HookCheck): void {
  checkCondition(hook.condition, [...path, "condition"], hook.on, check);
  checkAction(hook.action, [...path, "action"], hook.on, agents, check);
  for (const typed of typedStringsIn(hookSchema, hook, path)) {
    checkTypedString(typed, check);
    checkPlaceholders(typed, hook.on, check.checkField, check);
  }
}

function checkCondition(condition: Condition, path: Path, event: HookEvent, check: HookCheck): void {
  const events = eventsOfCondition.get(condition.type);
  if (events && !events.includes(event)) {
    const message = `${quoted(condition.type)} can never hold on ${quoted(event)}. Set \`on\` to ${oneOf(events)}.`;
    check.warn([...path, "type"], message);
  }

  const checkField = (key: string, field: string) => {
    const problem = check.checkField(parsePath(field), true);
    if (problem) check.warn([...path, key], problem);
  };
  if (condition.type === "param_matches") checkField("param", `tool.params.${condition.param}`);
  else if (condition.type === "result_matches") checkField("path", `tool.result.${condition.path ?? ""}`);
  else if (condition.type === "not") checkCondition(condition.condition, [...path, "condition"], event, check);
  else if (condition.type === "expression") checkExpression(condition.expr, [...path, "expr"], event, check);
  else if (condition.type === "path_matches" && testsNothing(condition)) {
    const advice = "Say which paths under `match`, or set `access` or `outside_project`.";
    check.warn(
      [...path, "type"],
      `This \`path_matches\` tests nothing, so it holds for every call that uses a path. ${advice}`,
    );
  } else if (condition.type === "error_type") {
    // A wildcard may stand where a pattern would need `.*`.
    check.attempt([...path, "match"], () => compilePattern(condition.match.replaceAll("*", "x")));
  } else if ("conditions" in condition) {
    for (const [index, inner] of condition.conditions.entries()) {
      checkCondition(inner, [...path, "conditions", index], event, check);
    }
  }
}

function testsNothing({ access, match = [], except = [], outside_project, recursive, bulk }: PathRule): boolean {
  return access === "any" && match.length + except.length === 0 && (outside_project ?? recursive ?? bulk) === undefined;
}

function checkExpression(expression: string, path: Path, event: HookEvent, check: HookCheck): void {
  check.attempt(path, () => {
    for (const read of pathsIn(expression)) {
      const text = read.join(".");
      const typo = typoHintFor(read);
      if (typo) check.error(path, `${quoted(text)} reads nothing. ${typo}`, { text });
      else if (!hasValueOn(event, read[0] ?? "", read[1])) {
        check.warn(path, `${quoted(text)} has no value on ${quoted(event)}. Use another event.`, { text });
      } else {
        const problem = check.checkField(read, true);
        if (problem) check.warn(path, `${quoted(text)} reads nothing. ${problem}`, { text });
      }
    }
  });
}

function checkAction(action: Action, path: Path, event: HookEvent, agents: Agent[], check: AppCheck): void {
  if (action.type === "chain") {
    for (const [index, inner] of action.actions.entries()) {
      checkAction(inner, [...path, "actions", index], event, agents, check);
    }
    return;
  }
  const events = eventsOfAction.get(action.type);
  if (events && !events.includes(event)) {
    const message = `${quoted(action.type)} can't work on ${quoted(event)}. Set \`on\` to ${oneOf(events)}.`;
    check.error([...path, "type"], message);
  }
  checkDestination(action, path, agents, check);
}
