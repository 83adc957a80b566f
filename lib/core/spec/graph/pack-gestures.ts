import { stringify } from "yaml";
import type { Json, JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { appDialect } from "@/lib/core/spec/app-dialect";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { outlineOf } from "@/lib/core/spec/edit/outline";
import { sourceOf } from "@/lib/core/spec/edit/rewrite";
import { nothingAt } from "@/lib/core/spec/edit/values";
import { hookReferencesIn } from "@/lib/core/spec/hooks/test-references";
import type { PackHeader } from "@/lib/core/spec/pack/pack";
import { shortHookId } from "@/lib/core/spec/pack/read-pack";
import { jsonOf, type ScalarNode, subtreeAt } from "@/lib/core/spec/reader/tree";
import type { AppFile, GestureResult } from "./gesture-result";
import type { PlacedPack } from "./placed-packs";

type NewPack = Pick<PackHeader, "name" | "description">;

export function newPackText({ name, description }: NewPack, hooks: Json[] = []): string {
  const blocks = [{ pack: { name, ...(description && { description }) } }, { hooks }, { tests: [] }];
  return blocks.map((block) => stringify(block, { lineWidth: 0, aliasDuplicateObjects: false })).join("\n");
}

/** The parameters that every app has to set. */
export function paramsWithoutDefault({ params }: PackHeader): string[] {
  return Object.keys(params).filter((key) => (params[key]?.default ?? null) === null);
}

/** Adds a pack to an app. A parameter with no default gets its own name as its value, as when the pack was checked. */
export function addPack(app: App, pack: PackHeader): GestureResult {
  const given = paramsWithoutDefault(pack).map((key) => [key, key]);
  const value = given.length > 0 ? { use: pack.name, with: Object.fromEntries(given) } : pack.name;
  return {
    edits: [{ type: "insert", path: ["runtime", "packs"], value }],
    select: ["runtime", "packs", app.runtime.packs.length],
  };
}

export function removePack(app: App, { path }: PlacedPack): GestureResult {
  return {
    edits: [{ type: "remove", path: app.runtime.packs.length > 1 ? path : ["runtime", "packs"] }],
    select: null,
  };
}

/** The full ids of the pack's hooks that the app leaves out, in the order of `except`. */
export function exceptedHookIds({ pack, use }: PlacedPack): string[] {
  return use?.except.map((id) => `${pack.name}/${shortHookId(id, pack.name)}`) ?? [];
}

/** Toggles whether one of a pack's hooks is in the app's `except` list. */
export function switchPackHook(placed: PlacedPack, hookId: string): Edit[] {
  const path = [...placed.path, "except"];
  const excepted = exceptedHookIds(placed);
  const places = [...excepted.keys()].filter((index) => excepted[index] === hookId);
  if (places.length === 0) return [{ type: "insert", path, value: shortHookId(hookId, placed.pack.name) }];
  if (places.length === excepted.length) return [{ type: "remove", path }];
  return places.toReversed().map((index) => ({ type: "remove", path: [...path, index] }));
}

/**
 * Moves hooks from `runtime.hooks` into a new pack, and returns the pack's text and the app's new text. A pack can't
 * read an app's variables, so their values are inlined. The app's tests are updated to the hooks' new ids.
 */
export function moveIntoPack({ text, app }: AppFile, hookIds: string[], pack: NewPack) {
  const { tree } = outlineOf(sourceOf(text), appDialect);
  const variables = Object.keys(app.dev.variables);
  const asWritten = ({ template, value }: ScalarNode) =>
    template !== undefined && !variables.some((name) => template.includes(name)) ? template : value;
  const moved = [...app.runtime.hooks.entries()]
    .filter(([, { id }]) => hookIds.includes(id))
    .map(([index, { id }]) => ({ id, path: ["runtime", "hooks", index] }));
  const hooks = moved.map(({ id, path }) => {
    const written = subtreeAt(tree, path);
    if (!written) throw nothingAt(path);
    return { ...(jsonOf(written, asWritten) as JsonObject), id };
  });

  const references = hookReferencesIn(app.dev.tests as Json).filter(({ id }) => hookIds.includes(id));
  const edits: Edit[] = [
    ...references.map(({ path, id }): Edit => ({ type: "set", path, value: `${pack.name}/${id}` })),
    { type: "insert", path: ["runtime", "packs"], value: pack.name },
    ...moved.toReversed().map(({ path }): Edit => ({ type: "remove", path })),
  ];
  return { packText: newPackText(pack, hooks), appText: applyEdits(text, edits) };
}
