import { claudeCodeTool, usualClaudeCodeTools } from "@/lib/core/catalog/claude-code";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { AppEditorState } from "./app-store";

/** Tools that a hook can watch and not call: those seen from Claude Code, and in an app with no agents its usual ones. */
export function outsideToolsOf(
  { app, recordedCalls }: Pick<AppEditorState, "app" | "recordedCalls">,
  { withUsual = app.agents.length === 0 } = {},
): ToolDeclaration[] {
  const seen = recordedCalls.filter(({ runByClient }) => runByClient).map(({ tool }) => claudeCodeTool(tool));
  return [...new Set([...seen, ...(withUsual ? usualClaudeCodeTools() : [])])];
}
