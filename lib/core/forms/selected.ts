import { type Json, type Path, valueAt } from "@/lib/core/json";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import { agentsOf } from "@/lib/core/spec/graph/placed-hooks";
import type { Hook } from "@/lib/core/spec/hooks/hook";

export interface SelectedHook {
  hook: Hook;
  path: Path;
  /** The agents that the hook applies to. */
  agents: Agent[];
}

/** The hook that a canonical path is in. The editor asks after every change, so this indexes instead of searching. */
export function hookAt(app: App, path: Path): SelectedHook | undefined {
  const agent = path[0] === "agents" ? app.agents[Number(path[1])] : undefined;
  const owner = path[0] === "runtime" ? app.runtime : agent;
  const depth = agent ? 2 : 1;
  const hook = path[depth] === "hooks" ? owner?.hooks[Number(path[depth + 1])] : undefined;
  return hook && { hook, path: path.slice(0, depth + 2), agents: agentsOf(app, { agent }) };
}

/** The path of the innermost action that contains `rest`. Both paths are relative to `hook`. */
export function actionAt(hook: Json | undefined, rest: Path): Path | undefined {
  if (rest[0] !== "action") return undefined;
  let depth = 1;
  while (rest[depth] === "actions" && rest.length > depth + 1 && valueAt(hook, rest.slice(0, depth + 2))) depth += 2;
  return rest.slice(0, depth);
}
