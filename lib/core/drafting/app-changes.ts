import { everyTool } from "@/lib/core/catalog/modules";
import { bash } from "@/lib/core/catalog/shell";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { type AppFile, writtenAt } from "@/lib/core/spec/graph/gesture-result";
import { appendHook, removeHook } from "@/lib/core/spec/graph/hook-gestures";
import { type PlacedHook, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { placedPacks } from "@/lib/core/spec/graph/placed-packs";
import { addRecipe, type Recipe } from "@/lib/core/spec/graph/recipes";
import { freeId } from "@/lib/core/spec/graph/starting-values";
import { type PatternKind, partsTaking, patternKinds } from "@/lib/core/spec/hooks/exceptions";
import { destinationOf, stepsOf } from "@/lib/core/spec/hooks/steps";
import { hookReferencesIn } from "@/lib/core/spec/hooks/test-references";
import { shortHookId } from "@/lib/core/spec/pack/read-pack";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { editsToGrant } from "./grant-edits";

/** An `Exception` as a file has it, without default values. */
export type WrittenException = Partial<Record<PatternKind, string[]>> & { when?: JsonObject };

/** One change to an app. Its values are as a file has them. */
export type AppChange =
  /** If the hook's `id` is already in use, a number is appended to it. */
  | { type: "add_hook"; hook: JsonObject & { id: string } }
  | { type: "add_recipe"; recipe: Recipe }
  | { type: "add_pack"; name: string; with?: JsonObject }
  /** The tests that name the hook are removed with it. */
  | { type: "remove_hook"; hookId: string }
  /** `hookId` is one of the app's own hooks, or `PACK/HOOK`. */
  | { type: "add_exception"; hookId: string; exception: WrittenException }
  /** The app's capabilities stop asking about the tool. */
  | { type: "grant_tool"; tool: ToolDeclaration };

/** The edits that make a change, and the id of the hook or the name of the pack or tool that it is about. */
export function editsFor(file: AppFile, change: AppChange): { edits: Edit[]; id: string } {
  switch (change.type) {
    case "add_hook": {
      const { id: stem, ...rest } = change.hook;
      const id = freeId(file.app, stem);
      return { edits: appendHook(file.app, { id, ...rest }, []).edits, id };
    }
    case "add_recipe":
      return { edits: addRecipe(file.app, change.recipe).edits, id: freeId(file.app, change.recipe.hook(bash).id) };
    case "add_pack": {
      const value = change.with ? { use: change.name, with: change.with } : change.name;
      return { edits: [{ type: "insert", path: ["runtime", "packs"], value }], id: change.name };
    }
    case "remove_hook":
      return { edits: withoutHook(file, change.hookId), id: change.hookId };
    case "add_exception":
      return { edits: withException(file, change.hookId, change.exception), id: change.hookId };
    case "grant_tool":
      return { edits: editsToGrant(file.app, change.tool), id: change.tool.id };
  }
}

/** The built-in tools that a hook's actions call. */
export function toolsCalledBy({ app }: AppFile, hookId: string) {
  const steps = stepsOf(ownHook({ app }, hookId).hook.action);
  return steps.flatMap((step) => findTool(everyTool, destinationOf(step) ?? "") ?? []);
}

export function requiredPackError(name: string): SluiceError {
  const advice = "To allow this, change the pack itself.";
  return new SluiceError("conflict", `The pack ${quoted(name)} is required, so no app can loosen it. ${advice}`);
}

function ownHook({ app }: Pick<AppFile, "app">, hookId: string): PlacedHook {
  const placed = placedHooks(app).find(({ hook }) => hook.id === hookId);
  if (!placed) throw new SluiceError("invalid", `The app has no hook ${quoted(hookId)} of its own.`);
  return placed;
}

function withoutHook(file: AppFile, hookId: string): Edit[] {
  const references = hookReferencesIn(file.app.dev.tests as Json).filter(({ id }) => id === hookId);
  const tests = [...new Set(references.map(({ path }) => Number(path[2])))].toReversed();
  return [
    ...tests.map((index): Edit => ({ type: "remove", path: ["dev", "tests", index] })),
    ...removeHook(ownHook(file, hookId)).edits,
  ];
}

function withException(file: AppFile, hookId: string, exception: WrittenException): Edit[] {
  const placed = placedPacks(file.app).find(({ pack }) => pack.hooks.some(({ id }) => id === hookId));
  if (!placed) return withOwnException(file, ownHook(file, hookId), exception);
  const { pack, path } = placed;
  if (pack.required) throw requiredPackError(pack.name);
  const value = { hook: shortHookId(hookId, pack.name), ...exception };
  return [{ type: "insert", path: [...path, "exceptions"], value }];
}

function withOwnException(file: AppFile, { hook, path }: PlacedHook, { when, ...patterns }: WrittenException): Edit[] {
  const at = [...path, "condition"];
  const listed = patternKinds.flatMap((kind) =>
    partsTaking(kind, hook.condition, at).flatMap(({ path }) =>
      (patterns[kind] ?? []).map((value): Edit => ({ type: "insert", path: [...path, "except"], value })),
    ),
  );
  if (!when) return listed;
  const unless = { type: "not", condition: when };
  if (hook.condition.type === "always") return [{ type: "set", path: at, value: unless }];
  if (hook.condition.type === "all_of")
    return [...listed, { type: "insert", path: [...at, "conditions"], value: unless }];
  const written = writtenAt({ ...file, text: applyEdits(file.text, listed) }, at);
  return [{ type: "set", path: at, value: { type: "all_of", conditions: [written, unless] } }];
}
