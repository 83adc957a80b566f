import type { Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { type PackUse, parsePackReference } from "@/lib/core/spec/pack/pack-use";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { placedHooks } from "./placed-hooks";

/** A pack that applies to an app, with the place where the app lists it. */
export interface PlacedPack {
  pack: AppliedPack;
  /** The app's entry for it. Unset for a required pack that the app doesn't list. */
  use?: PackUse;
  /** The path of that entry. An unlisted pack gets a synthetic path, so that it can still be selected. */
  path: Path;
}

/** The packs that apply to an app, in the order that their hooks run. */
export function placedPacks({ packs = [], runtime }: App): PlacedPack[] {
  return packs.map((pack) => {
    const index = runtime.packs.findIndex(({ use }) => parsePackReference(use).name === pack.name);
    const use = runtime.packs[index];
    return { pack, use, path: use ? ["runtime", "packs", index] : [`required pack ${pack.name}`] };
  });
}

/** The pack that a canonical path is in. */
export function packAt(app: App, path: Path): PlacedPack | undefined {
  return placedPacks(app).find((placed) => startsWith(path, placed.path));
}

/** What to select to show a hook: the hook itself, or the pack that it comes from. */
export function pathOfHook(app: App, hookId: string): Path | undefined {
  const own = placedHooks(app).find(({ hook }) => hook.id === hookId);
  return (own ?? placedPacks(app).find(({ pack }) => pack.hooks.some(({ id }) => id === hookId)))?.path;
}
