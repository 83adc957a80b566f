import { describeVariants } from "@/lib/core/spec/describe";
import { actionSchema } from "@/lib/core/spec/hooks/actions";
import { type Condition, conditionSchema } from "@/lib/core/spec/hooks/conditions";
import { type HookEvent, hookEventNames, hookEvents } from "@/lib/core/spec/hooks/events";
import { type Hook, type Step, stepsOf } from "@/lib/core/spec/hooks/hook";

export const actionKinds = new Map(describeVariants(actionSchema).map((kind) => [kind.name, kind]));
const conditionKinds = new Map(describeVariants(conditionSchema).map((kind) => [kind.name, kind]));

/** Why an action can't work on an event, if it can't. */
export function whyActionUnsupported(type: Step["type"], event: HookEvent): string | undefined {
  return whyUnsupported(actionKinds.get(type), event);
}

/** Why a hook can't be moved to an event, if it can't. */
export function whyHookUnsupported(hook: Hook, event: HookEvent): string | undefined {
  if (hook.on === event) return undefined;
  const kinds = [
    ...stepsOf(hook.action).map(({ type }) => actionKinds.get(type)),
    ...testsOf(hook.condition).map(({ type }) => conditionKinds.get(type)),
  ];
  return kinds.map((kind) => whyUnsupported(kind, event)).find(Boolean);
}

function testsOf(condition: Condition): Condition[] {
  if (condition.type === "not") return testsOf(condition.condition);
  return "conditions" in condition ? condition.conditions.flatMap(testsOf) : [condition];
}

function whyUnsupported(
  kind: { title: string; events?: readonly string[] } | undefined,
  event: HookEvent,
): string | undefined {
  if (!kind?.events || kind.events.includes(event)) return undefined;
  const titles = hookEventNames.filter((name) => kind.events?.includes(name)).map((name) => hookEvents[name].title);
  return `“${kind.title}” works only on: ${titles.join(", ")}.`;
}
