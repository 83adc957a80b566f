import type { Json } from "@/lib/core/json";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { redactResult } from "@/lib/core/rules/rewrites";
import { stepsOf } from "@/lib/core/spec/hooks/hook";
import { agentOf } from "@/lib/engine/context/context";
import { loadApp } from "@/lib/store/apps/app-versions";

/** A tool's output without anything that one of the app's hooks could redact, for when the hooks can't be run. */
export async function redactUnconditionally(appId: string, data: Json): Promise<Json> {
  const { app } = await loadApp(appId);
  const patterns = hooksOf(app, agentOf(app, null))
    .filter(({ enabled, mode }) => enabled && mode !== "watch")
    .flatMap(({ action }) => stepsOf(action))
    .flatMap((step) => (step.type === "transform_result" ? step.redact : []));
  return redactResult({ success: true, data, error: null, metadata: {} }, patterns).result.data;
}
