import { paramName } from "@/lib/core/catalog/params";
import { pathsIn } from "@/lib/core/expression/expression";
import { paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { isGuard } from "@/lib/core/rules/missing-facts";
import type { App } from "@/lib/core/spec/app";
import { packHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { lateBoundUnder } from "@/lib/core/template/late-bound";
import { parsePath } from "@/lib/core/template/parse";
import { refusal } from "./checks";
import type { Call, HookStep, Refusal } from "./types";

/**
 * `{{env.X}}`, `{{secret.X}}` and the like are filled in only as a call runs, after every guard has seen it. So a
 * rewrite that puts one where a required pack's guard looks would get past that guard, and the call is refused.
 */
export function refusalOfLateBoundRewrite(call: Call, steps: HookStep[], app: Pick<App, "packs">): Refusal | undefined {
  if (!call.late?.length) return undefined;
  const required = packHooksOf(app).filter((hook) => hook.required);
  for (const { hookId, step } of steps) {
    if (step.type !== "rewrite_params" || required.some(({ id }) => id === hookId)) continue;
    for (const { path } of lateBoundUnder("set", step.late)) {
      const param = String(path[0]);
      const guard = required.find((hook) => guardsCalls(hook) && reads(hook.condition, param, call));
      if (!guard || !call.late.some((late) => late.path[0] === param)) continue;
      const reason =
        `The hook ${hookId} put a value into \`${param}\` that is filled in only when the call runs, ` +
        `so the required hook ${guard.id} can't judge it. The call did not run. Ask an admin to change ${hookId}.`;
      return refusal("hook", reason, guard.id);
    }
  }
  return undefined;
}

function guardsCalls(hook: Hook): boolean {
  return hook.enabled && hook.mode === "enforce" && hook.on === "tool_start" && isGuard(hook);
}

/** Whether the outcome of a condition can depend on one of the call's parameters. */
function reads(condition: Condition, param: string, call: Call): boolean {
  const isParam = (name = "") => paramName(call.tool, name) === param;
  const role = paramRolesOf(call)[param];
  switch (condition.type) {
    case "all_of":
    case "any_of":
      return condition.conditions.some((inner) => reads(inner, param, call));
    case "not":
      return reads(condition.condition, param, call);
    case "param_matches":
      return isParam(parsePath(condition.param)[0]);
    case "expression":
      return pathsIn(condition.expr).some(
        ([root, part, name]) => root === "tool" && part === "params" && (name === undefined || isParam(name)),
      );
    case "command_matches":
      return role === "command" || isParam(parsePath(condition.param)[0]);
    case "git_branch":
      return role === "command" || role === "cwd";
    case "sql_matches":
      return role === "command" || role === "sql";
    case "path_matches":
      return role !== undefined && role !== "sql";
    default:
      return false;
  }
}
