import type { App } from "@/lib/core/spec/app";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { isBuiltInPack, type PackLibrary } from "@/lib/core/spec/pack/pack-library";
import { readApp } from "@/lib/core/spec/read-app";

/** The built-in packs of a library that an app doesn't follow, with their default parameters. */
export function unusedPacks({ packs: followed = [] }: App, library: PackLibrary = { texts: [] }): AppliedPack[] {
  const names = library.texts.map(({ name }) => name).filter(isBuiltInPack);
  const lacking = [...new Set(names)].filter((name) => !followed.some((pack) => pack.name === name));
  const text = JSON.stringify({ app: { app_id: "packs", name: "Packs" }, runtime: { packs: lacking } });
  const { packs = [] } = readApp(text, { packs: library, isStored: true }).app ?? {};
  return packs.filter(({ name }) => lacking.includes(name));
}
