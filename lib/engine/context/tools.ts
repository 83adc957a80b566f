import { moduleIdOf, serverOfTool } from "@/lib/core/catalog/mcp-servers";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import type { ModuleMiddleware } from "@/lib/core/spec/middleware";
import { discoverTools } from "@/lib/modules/mcp/discover";
import { serverTool } from "@/lib/modules/mcp/implementation";
import type { ToolImplementation } from "@/lib/modules/module";
import { moduleImplementations } from "@/lib/modules/modules";
import type { Context } from "./context";

/** All of an app's tools, including those of its MCP servers, which may have to be started to list them. */
export async function toolsFor({
  app,
  ...asker
}: Pick<Context, "app" | "agent" | "session" | "secrets" | "signal">): Promise<ToolDeclaration[]> {
  return allToolsOf(app, await discoverTools(app, asker));
}

/** What wraps a tool's calls, the outermost first. */
export function middlewareOf(app: App, tool: ToolDeclaration): ModuleMiddleware[] {
  return [app.tools.modules[moduleIdOf(tool)], serverOfTool(app, tool.id)].flatMap((each) => each?.middleware ?? []);
}

export function implementationOf(tool: ToolDeclaration): ToolImplementation {
  const module = moduleImplementations.find(({ id }) => id === moduleIdOf(tool));
  const implementation = module?.tools.find(({ id }) => id === tool.id) ?? serverTool(tool.id);
  if (!implementation) throw new Error(`${tool.id} is declared and has no implementation.`);
  return implementation;
}
