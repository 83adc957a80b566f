import { LRUCache } from "lru-cache";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";

export type ToolNames = Pick<ToolDeclaration, "id" | "shortName" | "aliases">;

const globsOf = new LRUCache<string, string[]>({
  max: 5000,
  memoMethod: (pattern) => pattern.split("|").map((glob) => glob.trim().toLowerCase()),
});
const namesByTool = new WeakMap<ToolNames, string[]>();

/** Whether a pattern fits the whole of the tool's full id, bare action or short name, in any letter case. */
export function matchesTool(patterns: string[], tool: ToolNames): boolean {
  const names = namesOf(tool);
  return patterns.some((pattern) =>
    globsOf.memo(pattern).some((glob) => names.some((name) => fitsWildcard(glob, name))),
  );
}

function namesOf(tool: ToolNames): string[] {
  const names =
    namesByTool.get(tool) ??
    [tool.id, splitToolId(tool.id).action, tool.shortName ?? tool.id, ...(tool.aliases ?? [])].map((name) =>
      name.toLowerCase(),
    );
  namesByTool.set(tool, names);
  return names;
}
