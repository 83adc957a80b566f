import { LRUCache } from "lru-cache";
import { splitToolId, type ToolDeclaration, unknownServer } from "@/lib/core/catalog/tool";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";

export type ToolNames = Pick<ToolDeclaration, "id" | "shortName" | "aliases" | "hasReplacedHyphens">;

const globsOf = new LRUCache<string, string[]>({
  max: 5000,
  memoMethod: (pattern) => pattern.split("|").map((glob) => glob.trim().toLowerCase()),
});
const unknownServerPrefix = `mcp_${unknownServer}.`;
/** The server in a pattern that goes on to name a tool. */
const serverPart = /(^|\|)\s*mcp(?:__[^|]+?__|[_.][^.|]+\.)(?=\w)/gi;

/** Whether a pattern fits the whole of the tool's full id, bare action or short name, in any letter case. */
export function matchesTool(patterns: string[], tool: ToolNames): boolean {
  const names = namesOf(tool);
  const globs = (pattern: string) =>
    globsOf.memo(hasUnknownServer(tool) ? pattern.replace(serverPart, "$1") : spelledAs(tool, pattern));
  return patterns.some((pattern) => globs(pattern).some((glob) => names.some((name) => fitsWildcard(glob, name))));
}

/** Whether this is an MCP tool whose server the agent doesn't name. It then matches that tool on any server. */
export function hasUnknownServer({ id }: ToolNames): boolean {
  return id.startsWith(unknownServerPrefix);
}

/** A name or a pattern from an app, as the tool's agent would spell it. */
export function spelledAs({ hasReplacedHyphens }: ToolNames, written: string): string {
  return hasReplacedHyphens ? written.replaceAll("-", "_") : written;
}

const namesOf = memoizeByObject((tool: ToolNames) =>
  [tool.id, splitToolId(tool.id).action, tool.shortName ?? tool.id, ...(tool.aliases ?? [])].map((name) =>
    spelledAs(tool, name.toLowerCase()),
  ),
);
