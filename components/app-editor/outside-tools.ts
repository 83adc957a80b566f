import { outsideTool, usualOutsideTools } from "@/lib/core/agents/outside-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { AppEditorState } from "./app-store";

/**
 * Outside agents' tools, which a hook can match but not call. These are the tools in the recorded calls and, by default
 * only in an app with no agents, the built-in tools of the supported agents.
 */
export function outsideToolsOf(
  { app, recordedCalls }: Pick<AppEditorState, "app" | "recordedCalls">,
  { withUsual = app.agents.length === 0 } = {},
): ToolDeclaration[] {
  const seen = recordedCalls.filter(({ runByClient }) => runByClient).map(({ tool }) => outsideTool(tool));
  const all = [...seen, ...(withUsual ? usualOutsideTools() : [])];
  return all.filter((tool, index) => all.findIndex(({ id }) => id === tool.id) === index);
}
