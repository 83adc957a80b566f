import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isSluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { dryRun, failureOf, hooksIn } from "@/lib/core/simulation/dry-run";
import { readTest, testOf } from "@/lib/core/simulation/run-test";
import type { App } from "@/lib/core/spec/app";
import type { Recipe } from "@/lib/core/spec/graph/recipes";
import { type Sample, sampleSchema } from "@/lib/core/spec/hook-tests";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { type DraftSource, draftApp } from "./draft-app";

type Example = Sample & { name: string };

/** The app's text with a recipe and a test of its example. Nothing if the app would then have an error. */
export function draftRecipe(source: DraftSource, recipe: Recipe): string | undefined {
  const example = { ...sampleSchema.parse(recipe.example), name: recipe.title };
  const { yaml, app, failures } = draftApp(source, [{ type: "add_recipe", recipe }], ({ app, ids }) =>
    testsOf([example], ids, app, allToolsOf(app, source.lists)),
  );
  return app && failures.length === 0 ? yaml : undefined;
}

/** The app's text with a pack and one of the pack's own tests. Nothing if the app would then have a problem. */
export function draftPack(source: DraftSource, name: string, packText: string): string | undefined {
  const tests = readPack(packText, { isStored: true }).pack?.app.dev.tests ?? [];
  const { yaml, problems } = draftApp(source, [{ type: "add_pack", name }], ({ app }) => {
    const hookIds = app.packs?.find((pack) => pack.name === name)?.hooks.map(({ id }) => id) ?? [];
    return testsOf(tests.map(readTest), hookIds, app, allToolsOf(app, source.lists));
  });
  return problems.length === 0 ? yaml : undefined;
}

/** A test, as a file has it, of the first example in which one of these hooks fires. Empty if none does. */
function testsOf(examples: Example[], hookIds: string[], app: App, tools: ToolDeclaration[]): JsonObject[] {
  // An outside agent brings its own tools, so it can make a call that the app's agents can't.
  const outside = examples.map((example): Example => ({ ...example, caller: "outside_agent" }));
  for (const example of [...examples, ...outside]) {
    const run = tryRun(app, tools, example);
    const fired = (run ? hooksIn(run) : [])
      .filter((hook) => hook.type === "fired" && hookIds.includes(hook.hookId) && !failureOf(hook))
      .map(({ hookId }) => hookId);
    if (!run || fired.length === 0) continue;
    const expect = { outcome: run.outcome.type, fired };
    return [{ ...(testOf(example.name, app, example, run) as JsonObject), expect }];
  }
  return [];
}

/** The example's dry run, or undefined if it names a tool or an agent that the app lacks. */
function tryRun(app: App, tools: ToolDeclaration[], example: Example) {
  try {
    return dryRun(app, tools, example);
  } catch (error) {
    if (isSluiceError(error)) return undefined;
    throw error;
  }
}
