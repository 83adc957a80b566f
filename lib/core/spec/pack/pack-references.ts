import { appDialect } from "@/lib/core/spec/app-dialect";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { readTree } from "@/lib/core/spec/reader/read-tree";
import { childOf, childrenOf, subtreeAt, textOf } from "@/lib/core/spec/reader/tree";

/** What an app's text lists under `runtime.packs`, such as `house-rules@3`, so that those can be fetched before it is read. */
export function packsListedIn(text: string): string[] {
  const source = /packs/i.test(text) ? parseSource(text) : undefined;
  if (source?.type !== "parsed") return [];
  const uses = childrenOf(subtreeAt(readTree(source, appDialect).tree, ["runtime", "packs"]));
  return uses.flatMap((use) => textOf(childOf(use, "use"))?.trim() || []);
}
