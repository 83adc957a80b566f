import type { Json } from "@/lib/core/json";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { redactPatternsOf, redactResult } from "@/lib/core/rules/rewrites";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { agentOf } from "@/lib/engine/context/context";
import { loadApp } from "@/lib/store/apps/app-versions";

/** A tool's output without anything that the app or one of its hooks could redact, for when the hooks can't be run. */
export async function redactUnconditionally(appId: string, data: Json): Promise<Json> {
  const { app } = await loadApp(appId);
  const patterns = redactPatternsOf(hooksOf(app, agentOf(app, null)));
  const result = { success: true, data: redactorOf(app)?.redact(data) ?? data, error: null, metadata: {} };
  return redactResult(result, patterns).result.data;
}
