import type { ToolResult } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { taggedMark } from "./find-secrets";
import { redactorOf } from "./redactor";

/**
 * Redacts a call of a dry run or a backtest as a live one would be. No secret is kept to be put back, so all tags are
 * equal.
 */
export function redactSimulatedCall<Call extends { params?: JsonObject; result?: ToolResult }>(
  app: App,
  call: Call,
): Call {
  const redactor = redactorOf(app);
  if (!redactor) return call;
  const secrets: string[] = [];
  const params = redactor.redact(call.params, (secret) => {
    secrets.push(secret);
    return taggedMark("00000000");
  });
  return { ...call, params, result: call.result && redactor.redactResult(call.result, secrets) };
}
