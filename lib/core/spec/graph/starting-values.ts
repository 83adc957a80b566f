import { notifyChange } from "@/lib/core/catalog/lsp";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import { bash } from "@/lib/core/catalog/shell";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { freeName } from "@/lib/core/ids";
import { isObject, type JsonObject } from "@/lib/core/json";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import type { App } from "@/lib/core/spec/app";
import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import type { Hook, Step } from "@/lib/core/spec/hooks/hook";
import { placedHooks } from "./placed-hooks";

const callers = ["pipe", "module_action", "module_action_inject"] as const;
type Caller = (typeof callers)[number];

/** What a person picks for a hook to do. */
export type ActionChoice = { type: Caller; tool: ToolDeclaration } | { type: Exclude<Step["type"], Caller> };

/** The parts of a hook that a new action's initial values depend on. */
export type HookContext = Pick<Hook, "id" | "on" | "condition">;

/** Whether the user must pick a tool for this kind of action. */
export function needsDestination(type: Step["type"]): type is Caller {
  return callers.some((caller) => caller === type);
}

/** The kind of action that calls `tool`. A pipe to Bash becomes a `shell` action, since only that quotes its values. */
export function callAction(tool: ToolDeclaration, type: Caller = "pipe"): ActionChoice {
  return tool.id === bash.id && type === "pipe" ? { type: "shell" } : { type, tool };
}

/** The tool that an action calls, if it calls one. */
export function toolOf(choice: ActionChoice): ToolDeclaration | undefined {
  if (choice.type === "shell") return bash;
  if (choice.type === "lsp_diagnose") return notifyChange;
  return "tool" in choice ? choice.tool : undefined;
}

const gateReasons: Partial<Record<HookEvent, string>> = {
  stop: "Check your work before you answer.",
  turn_start: "This message isn't allowed.",
};

/** The initial settings of a new action, chosen so that it is valid and has a visible effect. */
export function startingAction(choice: ActionChoice, hook: HookContext): JsonObject {
  const { type } = choice;
  const message = defaultMessageOf(hook.on);
  switch (choice.type) {
    case "pipe":
      return { type, to: choice.tool.id, map: startingParams(choice.tool, hook) };
    case "module_action":
    case "module_action_inject":
      return { type, action: choice.tool.id, params: startingParams(choice.tool, hook) };
    case "shell":
      return { type, command: `echo "${message}"` };
    case "gate":
      return { type, reason: gateReasons[hook.on] ?? "This call isn't allowed." };
    case "ask":
      return { type, reason: "This call needs a look first." };
    case "transform_params":
    case "transform_result":
    case "compact_context":
    case "lsp_diagnose":
      return { type };
    case "inject_message":
      return { type, content: "Keep to the task that you were given." };
    case "run_pipeline":
      return { type, name: "my-pipeline" };
    case "notify":
    case "log":
      return { type, message };
  }
}

/**
 * Initial values for the parameters whose purpose is obvious. Any other required one shows as a warning on the node.
 */
export function startingParams(tool: ToolDeclaration, hook: HookContext): JsonObject {
  const names = paramNamesOf(tool);
  if (tool.id === bash.id) return { command: "date" };
  if (names.includes("append")) return { path: `${hook.id}.log`, content: recordOf(hook), append: true };

  const message = defaultMessageOf(hook.on);
  const known = {
    content: message,
    subject: message,
    goal: message,
    value: message,
    key: hook.id,
    event_type: hook.id,
  };
  return Object.fromEntries(Object.entries(known).filter(([name]) => names.includes(name)));
}

export function paramNamesOf(tool: ToolDeclaration): string[] {
  const { properties } = inputSchemaOf(tool);
  return isObject(properties) ? Object.keys(properties) : [];
}

function defaultMessageOf(event: HookEvent): string {
  if (event === "tool_end") return "{{tool.name}} finished";
  if (event === "tool_refused") return "{{tool.name}} was refused: {{tool.error}}";
  if (event === "error" || event === "hook_failed") return "Failed: {{error.message}}";
  const { tool, title } = hookEvents[event];
  return tool ? "{{tool.name}} was called with {{tool.params}}" : `${title}: {{session.id}}`;
}

function recordOf({ on, condition }: HookContext): string {
  if (on !== "tool_end") return `${defaultMessageOf(on)}\n`;
  const isBash = condition.type === "tool_name" && condition.match.every((name) => matchesTool([name], bash));
  return isBash ? "{{tool.result.stdout}}" : "{{tool.result}}\n";
}

const verbs: Partial<Record<Step["type"], string>> = {
  shell: "run",
  gate: "block",
  transform_params: "rewrite",
  transform_result: "rewrite",
  inject_message: "tell",
  compact_context: "compact",
  lsp_diagnose: "check",
  run_pipeline: "start",
};

/** The initial id of a new hook, such as `write-after-bash` or `notify-on-error`. */
export function startingId(choice: ActionChoice, event: HookEvent, onTool?: ToolDeclaration): string {
  const verb = "tool" in choice ? splitToolId(choice.tool.id).action : (verbs[choice.type] ?? choice.type);
  const subject = onTool ? splitToolId(onTool.id).action : "tool";
  const when = event === "tool_start" ? `before-${subject}` : event === "tool_end" ? `after-${subject}` : `on-${event}`;
  return `${verb}-${when}`.replaceAll("_", "-");
}

/** `stem`, with a number after it if one of the app's hooks has that id. */
export function freeId(app: App, stem: string): string {
  const taken = placedHooks(app).map(({ hook }) => hook.id);
  return freeName(stem, taken, "-");
}
