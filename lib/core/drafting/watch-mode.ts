import { type Json, jsonText } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import type { HookTest } from "@/lib/core/spec/hook-tests";
import { hookIdsOf } from "@/lib/core/spec/hooks/identity";

/** The indexes of the tests that `after` has and `before` lacks. */
export function addedTests(before: App, after: App): number[] {
  const keyOf = ({ name, tool, params }: HookTest) => `${name}\n${tool}\n${jsonText(params)}`;
  const known = new Set(before.dev.tests.map(keyOf));
  return after.dev.tests.flatMap((test, index) => (known.has(keyOf(test)) ? [] : index));
}

/**
 * Puts the hooks and packs that `after` adds in watch mode. Their tests get `enforce`, so that they pass both now and
 * when the mode is changed. There are no edits if nothing was added that could watch, or if anything was also loosened:
 * that would take effect while the new hook that makes up for it only watched.
 */
export function editsToWatch(before: App, after: App): Edit[] {
  const [hookIds, packs] = [hookIdsOf(before), before.runtime.packs.map(({ use }) => use)];
  const paths = [
    ...placedHooks(after).flatMap(({ hook, path }) => (hookIds.includes(hook.id) ? [] : [path])),
    ...after.runtime.packs.flatMap(({ use }, index) => (packs.includes(use) ? [] : [["runtime", "packs", index]])),
  ];
  if (paths.length === 0 || changesGuards(before, after)) return [];
  return [
    ...paths.map((path): Edit => ({ type: "set", path: [...path, "mode"], value: "watch" })),
    ...addedTests(before, after).map(
      (index): Edit => ({ type: "set", path: ["dev", "tests", index, "enforce"], value: true }),
    ),
  ];
}

function changesGuards(before: App, after: App): boolean {
  const known = new Set(hookIdsOf(before));
  const guardsOf = (app: App) => [
    placedHooks(app).flatMap(({ hook }) => (known.has(hook.id) ? [hook.condition] : [])),
    app.runtime.packs.flatMap(({ exceptions = [] }) => exceptions),
    app.tools.capabilities?.approve ?? [],
  ];
  // A grant that comes with a hook that asks has taken the place of the default policy.
  const asks = placedHooks(after).some(({ hook }) => !known.has(hook.id) && hook.action.type === "ask");
  const grants = asks && after.tools.capabilities?.grant.length !== before.tools.capabilities?.grant.length;
  return grants || jsonText(guardsOf(before) as Json) !== jsonText(guardsOf(after) as Json);
}
