import type { Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { placedHooks } from "@/lib/core/spec/graph/placed-hooks";

/** Where a draft's change is: the first hook that it adds or changes, or else the first such pack. */
export function draftedPath(before: App, after: App): Path | undefined {
  const known = new Set(partsOf(before).map(({ text }) => text));
  return partsOf(after).find(({ text }) => !known.has(text))?.path;
}

function partsOf(app: App): { text: string; path: Path }[] {
  return [
    ...placedHooks(app).map(({ hook, path }) => ({ text: JSON.stringify(hook), path })),
    ...app.runtime.packs.map((use, index) => ({ text: JSON.stringify(use), path: ["runtime", "packs", index] })),
  ];
}
