import { type Json, type Path, valueAt } from "@/lib/core/json";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import { agentsOf, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { startsWith } from "@/lib/core/spec/reader/tree";

export interface SelectedHook {
  hook: Hook;
  path: Path;
  /** The agents that the hook applies to. */
  agents: Agent[];
}

/** The hook that a canonical path is in. */
export function hookAt(app: App, path: Path): SelectedHook | undefined {
  const placed = placedHooks(app).find((each) => startsWith(path, each.path));
  return placed && { hook: placed.hook, path: placed.path, agents: agentsOf(app, placed) };
}

/** The path of the innermost action that contains `rest`. Both paths are relative to `hook`. */
export function actionAt(hook: Json | undefined, rest: Path): Path | undefined {
  if (rest[0] !== "action") return undefined;
  let depth = 1;
  while (rest[depth] === "actions" && rest.length > depth + 1 && valueAt(hook, rest.slice(0, depth + 2))) depth += 2;
  return rest.slice(0, depth);
}
