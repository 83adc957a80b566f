import type { ToolResult } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { taggedMark } from "./find-secrets";
import { redactorOf } from "./redactor";

/** A call of a dry run or a backtest, as hooks would get it live. Nothing is sealed, so every mark has the same tag. */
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
