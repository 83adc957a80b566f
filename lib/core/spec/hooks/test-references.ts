import { type Json, mapStrings, type Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import type { Assignment } from "@/lib/core/spec/reader/read-tree";
import { jsonOf, subtreeAt, type Tree, textOf } from "@/lib/core/spec/reader/tree";
import { hookIdsOf, isGeneratedId, renamedHooks } from "./identity";

const testsPath = ["dev", "tests"];
const keysThatNameHooks = ["fired", "skipped", "refused_by"];

/** Each place where `tests`, the value of `dev.tests`, names a hook. */
export function hookReferencesIn(tests: Json): { path: Path; id: string }[] {
  const found: { path: Path; id: string }[] = [];
  mapStrings(tests, (id, path) => {
    const [, block, key] = path;
    if (block === "expect" && keysThatNameHooks.includes(String(key)))
      found.push({ path: [...testsPath, ...path], id });
    return id;
  });
  return found;
}

/** The places where the tests of `app` name a hook by an id that it had in `saved` and that no hook has now. */
export function staleReferences(saved: App, app: App): { path: Path; id: string; newId: string }[] {
  const ids = new Set(hookIdsOf(app));
  const newIds = new Map([...renamedHooks(saved, app)].map(([newId, id]) => [id, newId]));
  return hookReferencesIn(app.dev.tests as Json).flatMap(({ path, id }) => {
    const newId = newIds.get(id);
    return newId === undefined || ids.has(id) ? [] : [{ path, id, newId }];
  });
}

/** When an edit at `path` changes a hook's id, the tests that name the hook get the new id. */
export function followRenamedHook(path: Path, before: Tree, readAfter: () => Tree): Assignment[] {
  const depth = path[0] === "agents" ? 4 : 3;
  const tests = subtreeAt(before, testsPath);
  if (!tests || path[depth - 2] !== "hooks" || path.length <= depth) return [];

  const idPath = [...path.slice(0, depth), "id"];
  const old = subtreeAt(before, idPath);
  const oldId = textOf(old) ?? "";
  const references = hookReferencesIn(jsonOf(tests)).filter(({ id }) => id === oldId);
  const id = references.length > 0 ? textOf(subtreeAt(readAfter(), idPath)) : undefined;
  if (id === undefined || id === oldId) return [];
  // When an inherited generated id is written into the file, the tests already use that id.
  if (!old?.at && isGeneratedId(id, oldId.replace(/_\d+$/, ""))) return [];
  return references.map(({ path }) => ({ path, value: id }));
}
