import type { Diagnostic } from "@/lib/core/errors";
import type { PackLibrary } from "@/lib/core/spec/pack/pack-library";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";

/** The packs that the editor has fetched. */
export interface LoadedPacks {
  /** The packs that were requested, such as `house-rules@3`. `library` also has every required pack. */
  uses: string[];
  library: PackLibrary;
}

export const noPacks: LoadedPacks = { uses: [], library: { texts: [] } };

/** The packs that a text lists and that exist, but have not been fetched yet. */
export function packsToLoad(text: string, { uses, library }: LoadedPacks): string[] {
  return packsListedIn(text).filter(
    (use) => !uses.includes(use) && library.names?.includes(parsePackReference(use).name),
  );
}

export function loadingWarning(uses: string[]): Diagnostic {
  const message = `Loading ${uses.join(", ")}. Until then, dry runs and tests use the packs as they were.`;
  return { severity: "warning", message, path: "runtime.packs", line: 1, column: 1 };
}
