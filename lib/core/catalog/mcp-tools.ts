import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { field, valueMap } from "@/lib/core/spec/field";
import { destinationOf, stepsOf } from "@/lib/core/spec/hooks/hook";
import { serversOf, splitMcpId } from "./mcp-servers";
import { shapeFromJson } from "./params";
import type { Risk, ToolDeclaration } from "./tool";
import { toolsOf } from "./toolbox";

/** A tool as its server lists it. */
export interface ListedTool {
  name: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

/** The tools that each MCP server lists, by server id. A server that has never answered has no entry. */
export type ToolLists = Record<string, ListedTool[]>;

const destructive = /\b(delete|drop|destroy|remove|kill|purge|truncate|wipe)\b/;
const reading = /^(get|list|search|read|fetch|find|describe|show|view)\b/;
const textOutput = z.looseObject({ output: field("Output", "The text that the tool gave.", z.string().optional()) });

/** Makes the same listing give the same object, because views and other caches compare declarations by identity. */
const declarations = new LRUCache<string, ToolDeclaration>({ max: 5000 });

/**
 * The tools of an app's modules and of its MCP servers. For a server whose list isn't known, they are the ones that
 * hooks name, so that such a call is tried and, if it fails, says why.
 */
export function allToolsOf(app: App, lists: ToolLists = {}): ToolDeclaration[] {
  const discovered = [...serversOf(app).keys()].flatMap((serverId) =>
    Object.hasOwn(lists, serverId)
      ? (lists[serverId] ?? []).map((listed) => declare(serverId, listed, false))
      : namedByHooks(app, serverId).map((name) => declare(serverId, { name, inputSchema: { type: "object" } }, true)),
  );
  return [...toolsOf(app), ...discovered];
}

function namedByHooks(app: App, serverId: string): string[] {
  const steps = [app.runtime, ...app.agents].flatMap(({ hooks }) => hooks).flatMap(({ action }) => stepsOf(action));
  const named = steps.map((step) => splitMcpId(destinationOf(step) ?? ""));
  return [...new Set(named.flatMap((each) => (each?.serverId === serverId ? [each.name] : [])))];
}

function declare(serverId: string, listed: ListedTool, internal: boolean): ToolDeclaration {
  const key = JSON.stringify([serverId, listed, internal]);
  const risk = riskOf(listed);
  const tool = declarations.get(key) ?? {
    id: `mcp_${serverId}.${listed.name}`,
    aliases: [`mcp.${serverId}.${listed.name}`],
    description: listed.description ?? "",
    risk,
    effect: listed.annotations?.readOnlyHint && risk === "low" ? "none" : "outside",
    internal,
    // The server checks its own arguments.
    input: valueMap,
    inputSchema: listed.inputSchema,
    output: listed.outputSchema ? (shapeFromJson(listed.outputSchema) ?? valueMap) : textOutput,
  };
  declarations.set(key, tool);
  return tool;
}

function riskOf({ name, annotations: { readOnlyHint, destructiveHint } = {} }: ListedTool): Risk {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, " ").toLowerCase();
  if (destructive.test(words) || (destructiveHint && !readOnlyHint)) return "high";
  return (readOnlyHint ?? reading.test(words)) ? "low" : "medium";
}
