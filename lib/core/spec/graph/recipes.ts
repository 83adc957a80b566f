import { outsideTool } from "@/lib/core/agents/outside-tools";
import { bash } from "@/lib/core/catalog/shell";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { workspaceWrite } from "@/lib/core/catalog/workspace";
import { allowAllIfUnset } from "@/lib/core/forms/permissions";
import type { JsonObject } from "@/lib/core/json";
import { covers } from "@/lib/core/rules/capability-gates";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { addModules, addToList, giveAgentsTool, grantToHooks, grantTool } from "./access";
import type { GestureResult } from "./gesture-result";
import { guardRecipes } from "./guard-recipes";
import { appendHook, toolIs } from "./hook-gestures";
import { freeId } from "./starting-values";

/** A ready-made hook that the editor offers. */
export interface Recipe {
  title: string;
  description: string;
  /** The tool that the hook matches or calls. */
  tool?: ToolDeclaration;
  /** The question that asks the user to pick a tool, if the recipe works with any tool. */
  question?: string;
  /** A call or an event that the hook fires on, as a test has it. A recipe that asks a question has none. */
  example?: JsonObject;
  hook(tool: ToolDeclaration): { id: string } & JsonObject;
  needs?(app: App, tool: ToolDeclaration): Edit[];
}

export const recipes = {
  auditLog: {
    title: "Audit log",
    description: "Append every call and its result to a file.",
    example: { tool: "Bash", params: { command: "ls" } },
    tool: workspaceWrite,
    hook: (tool) => ({
      id: "audit-log",
      on: "tool_end",
      action: {
        type: "pipe",
        to: tool.id,
        map: { path: "audit.log", content: "{{tool.name}} {{tool.params}} {{tool.result}}\n", append: true },
        on_error: "log",
      },
    }),
    needs: grantToHooks,
  },
  blockCommand: {
    title: "Block a command",
    description: "Refuse rm -rf, with its flags in any order.",
    example: { tool: "Bash", params: { command: "rm -rf notes" } },
    tool: bash,
    hook: () => ({
      id: "block-command",
      on: "tool_start",
      condition: { type: "command_matches", match: ["rm -rf"] },
      action: { type: "gate", reason: "Delete files one by one, by name." },
    }),
    needs: addAndGrantIfMissing,
  },
  ...guardRecipes,
  askFirst: {
    title: "Ask before a tool",
    description: "Wait for your approval, and tell your inbox.",
    question: "Which tool should wait for approval?",
    hook: (tool) => ({
      id: `ask-before-${splitToolId(tool.id).action.replaceAll("_", "-")}`,
      on: "approval_request",
      condition: toolIs(tool),
      action: { type: "notify", title: "{{tool.name}} is waiting for you", message: "{{tool.params}}" },
    }),
    needs: requireApproval,
  },
  askBeforeInstalls: {
    title: "Ask before installs",
    description: "Wait for approval before a package is added.",
    example: { tool: "Bash", params: { command: "npm install zod" } },
    tool: bash,
    hook: () => ({
      id: "ask-before-installs",
      on: "tool_start",
      condition: {
        type: "command_matches",
        match: ["npm install", "pnpm add", "yarn add", "pip install", "cargo add"],
      },
      action: { type: "ask", reason: "This installs packages." },
    }),
    needs: addAndGrantIfMissing,
  },
  blockMessage: {
    title: "Block a message",
    description: "Keep a pasted private key from the model.",
    example: { on: "turn_start", given: { message: "Here it is: PRIVATE KEY-----" } },
    hook: () => ({
      id: "block-message",
      on: "turn_start",
      condition: { type: "content_contains", keyword: "PRIVATE KEY-----" },
      action: { type: "gate", reason: "Take the private key out of your message." },
    }),
  },
  redactSecrets: {
    title: "Redact secrets",
    description: "Keep keys from the model and the log, and note each find.",
    example: { tool: "Bash", params: { command: "env" }, result: { data: { stdout: "KEY=[REDACTED]" } } },
    hook: () => ({
      id: "note-redaction",
      on: "tool_end",
      condition: { type: "result_matches", pattern: "\\[REDACTED" },
      action: { type: "log", level: "warning", message: "A secret was redacted in the result of {{tool.name}}." },
    }),
    needs: turnOnRedaction,
  },
  notifyOnFailure: {
    title: "Notify on failure",
    description: "Tell your inbox when a call fails.",
    example: { tool: "Bash", params: { command: "make" }, result: { success: false, error: "Exit code 1" } },
    hook: () => ({
      id: "notify-on-failure",
      on: "tool_end",
      condition: { type: "tool_failed" },
      action: { type: "notify", level: "error", title: "{{tool.name}} failed", message: "{{tool.error}}" },
    }),
  },
  startPipeline: {
    title: "Start a pipeline",
    description: "When a call fails, run the starter pipeline explain-failure.",
    example: { tool: "Bash", params: { command: "make" }, result: { success: false, error: "Exit code 1" } },
    hook: () => ({
      id: "explain-failure",
      on: "tool_end",
      condition: { type: "tool_failed" },
      action: {
        type: "run_pipeline",
        name: "explain-failure",
        inputs: { tool: "{{tool.name}}", problem: "{{tool.error}}" },
      },
    }),
  },
  defaultParameter: {
    title: "Default a parameter",
    description: "Give Bash a 30 s timeout unless it sets one.",
    example: { tool: "Bash", params: { command: "ls" } },
    tool: bash,
    hook: (tool) => ({
      id: "default-timeout",
      on: "tool_start",
      condition: toolIs(tool),
      action: { type: "transform_params", defaults: { timeout: tool.runByClient ? 30_000 : 30 } },
    }),
    needs: addAndGrantIfMissing,
  },
} satisfies Record<string, Recipe>;

/**
 * The recipe's default tool. In an app with no agents, Bash means the outside agent's own, because adding the `shell`
 * module would offer a shell to MCP clients.
 */
export function usualToolOf(app: App, { tool }: Recipe): ToolDeclaration | undefined {
  return tool === bash && app.agents.length === 0 ? outsideTool("Bash") : tool;
}

export function addRecipe(app: App, recipe: Recipe, tool = usualToolOf(app, recipe) ?? bash): GestureResult {
  const hook = recipe.hook(tool);
  return appendHook(app, { ...hook, id: freeId(app, hook.id) }, recipe.needs?.(app, tool) ?? []);
}

/**
 * Adds the tool's module and grants the tool. If the app already has the module, its permissions are left unchanged.
 */
function addAndGrantIfMissing(app: App, tool: ToolDeclaration): Edit[] {
  const modules = addModules(app, [tool]);
  return modules.length > 0 ? [...modules, ...grantTool(app, tool)] : [];
}

function requireApproval(app: App, tool: ToolDeclaration): Edit[] {
  const modules = addModules(app, [tool]);
  const edits = modules.length > 0 ? [...modules, ...giveAgentsTool(app, tool)] : [];
  if (app.tools.capabilities?.approve.some((entry) => covers(entry, tool))) return edits;
  return [...edits, ...allowAllIfUnset(app), addToList("approve", tool)];
}

function turnOnRedaction({ security }: App): Edit[] {
  const path = ["security", "redact_secrets"];
  if (!security.redact_secrets) return [{ type: "set", path, value: true }];
  return security.redact_secrets.enabled ? [] : [{ type: "set", path: [...path, "enabled"], value: true }];
}
