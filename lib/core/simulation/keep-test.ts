import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { keepId } from "@/lib/core/spec/graph/gesture-result";
import { placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { hasGeneratedId } from "@/lib/core/spec/hooks/identity";
import { dryRun, hooksIn } from "./dry-run";
import { testOf } from "./run-test";

/**
 * Adds a test that expects the sample's current result. The generated ids that it names are written into their hooks,
 * since `sluice test` would give them to other hooks once these are moved.
 */
export function editsToKeep(name: string, sample: Sample, app: App, tools: ToolDeclaration[]): Edit[] {
  const run = dryRun(app, tools, sample);
  const named = new Set(hooksIn(run).map(({ hookId }) => hookId));
  const unnamed = placedHooks(app).filter((placed) => named.has(placed.hook.id) && hasGeneratedId(placed));
  return [...unnamed.map(keepId), { type: "insert", path: ["dev", "tests"], value: testOf(name, app, sample, run) }];
}
