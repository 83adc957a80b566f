import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { asText, type JsonObject } from "@/lib/core/json";
import type { PathRule } from "@/lib/core/meaning/match/match-path";
import { approversInWords } from "@/lib/core/spec/approvers";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import type { Step } from "@/lib/core/spec/hooks/hook";
import { counted } from "@/lib/core/text";

/** Describes a condition for the canvas, such as "If the tool is Bash and the call failed". */
export function conditionInWords(condition: Condition, tools: ToolDeclaration[]): string {
  if (condition.type === "always") return "Every time";
  if (condition.type === "never") return "Never";
  return `If ${clause(condition, tools)}`;
}

function clause(condition: Condition, tools: ToolDeclaration[]): string {
  const part = (inner: Condition) =>
    "conditions" in inner && inner.conditions.length > 1 ? `(${clause(inner, tools)})` : clause(inner, tools);

  switch (condition.type) {
    case "always":
      return "true";
    case "never":
      return "false";
    case "tool_name":
      return `the tool is ${toolNames(condition.match, tools)}`;
    case "tool_failed":
      return "the call failed";
    case "param_matches":
      return `${condition.param} matches ${condition.pattern}`;
    case "result_matches":
      return `${condition.path ?? "the result"} matches ${condition.pattern}`;
    case "command_matches": {
      const { match, branch = [], except } = condition;
      return `it runs ${match.join(" or ")}${branch.length > 0 ? ` on ${branch.join(" or ")}` : ""}${exceptInWords(except)}`;
    }
    case "path_matches":
      return pathRuleInWords(condition);
    case "git_branch":
      return `the branch is ${condition.match.join(" or ")}`;
    case "sql_matches":
      return `its SQL matches ${condition.pattern}${exceptInWords(condition.except ? [condition.except] : [])}`;
    case "context_pressure":
      return `the context is over ${Math.round(condition.threshold * 100)}% full`;
    case "turn_count": {
      const { threshold, every } = condition;
      if (every === undefined) return `it is turn ${threshold}`;
      return `the turn is a multiple of ${every}${threshold ? `, from turn ${threshold}` : ""}`;
    }
    case "tool_calls":
      return `the turn has over ${condition.threshold} calls`;
    case "message_count":
      return `the chat has over ${condition.threshold} messages`;
    case "content_contains":
      return `the chat mentions “${condition.keyword}”`;
    case "not_called": {
      const { commands = [], tools: called = [], after = [] } = condition;
      const missing = [...commands, ...(called.length > 0 ? [toolNames(called, tools)] : [])].join(" or ");
      return `${missing} hasn't run ${after.length > 0 ? `since ${toolNames(after, tools)}` : "in this turn"}`;
    }
    case "error_type":
      return `the error is ${condition.match}`;
    case "expression":
      return condition.expr;
    case "all_of":
      return condition.conditions.map(part).join(" and ") || "true";
    case "any_of":
      return condition.conditions.map(part).join(" or ") || "false";
    case "not": {
      const inner = condition.condition;
      if (inner.type === "tool_failed") return "the call worked";
      if (inner.type === "tool_name") return `the tool isn't ${toolNames(inner.match, tools)}`;
      return `not (${clause(inner, tools)})`;
    }
  }
}

const accessVerbs = { read: "reads", write: "writes", delete: "deletes", any: "uses" };

function pathRuleInWords({ access, match = [], except, outside_project, recursive, bulk }: PathRule): string {
  const either = (value: boolean | undefined, yes: string, no: string) =>
    value === undefined ? [] : [value ? yes : no];
  const words = [
    `it ${accessVerbs[access]}`,
    match.join(" or ") || "a path",
    ...either(outside_project, "outside the project", "inside the project"),
    ...either(recursive, "recursively", "without recursion"),
    ...either(bulk, "in bulk", "by name"),
  ];
  return words.join(" ") + exceptInWords(except);
}

function exceptInWords(except: string[] = []): string {
  return except.length > 0 ? `, except ${except.join(" or ")}` : "";
}

function toolNames(patterns: string[], tools: ToolDeclaration[]): string {
  return patterns
    .flatMap((pattern) => pattern.split("|").map((name) => name.trim()))
    .map((name) => findTool(tools, name)?.shortName ?? name)
    .join(" or ");
}

/** A summary of an action's settings. */
export function stepInWords(step: Step): string {
  switch (step.type) {
    case "pipe":
      return paramsInWords({ ...step.map, ...step.extra });
    case "module_action":
    case "module_action_inject":
      return paramsInWords(step.params);
    case "shell":
      return step.run_on === "agent" ? `On the agent's machine: ${step.command}` : step.command;
    case "gate":
      return step.allow ? "Lets it through" : (step.reason ?? "Gives no reason");
    case "ask":
      return [`Asks ${step.approvers ? approversInWords(step.approvers) : "the user"}`, step.reason]
        .filter(Boolean)
        .join(": ");
    case "transform_params":
      return changes({ sets: Object.keys(step.set), defaults: Object.keys(step.defaults), removes: step.remove });
    case "transform_result": {
      const { length } = step.redact;
      return changes({
        redacts: length > 0 ? [counted(length, "pattern")] : [],
        sets: Object.keys(step.set),
        removes: step.remove,
        adds: [step.append_to_result, step.inject_note].flatMap((text) => (text ? [`“${text}”`] : [])),
      });
    }
    case "lsp_diagnose":
      return step.inject_result ? "Tells the model what it finds" : "Keeps its findings from the model";
    case "inject_message":
      return step.content;
    case "compact_context":
      return step.strategy === "truncate" ? "Drops older messages" : "Shrinks older messages";
    case "run_pipeline":
      return step.name;
    case "notify":
      return step.title ?? step.message;
    case "log":
      return step.message;
  }
}

function paramsInWords(params: JsonObject): string {
  const entries = Object.entries(params).map(([key, value]) => `${key}: ${asText(value).trim()}`);
  return entries.join(", ") || "No parameters";
}

function changes(byVerb: Record<string, string[]>): string {
  const text = Object.entries(byVerb)
    .flatMap(([verb, names]) => (names.length > 0 ? [`${verb} ${names.join(", ")}`] : []))
    .join("; ");
  return text ? text.charAt(0).toUpperCase() + text.slice(1) : "Changes nothing yet";
}
