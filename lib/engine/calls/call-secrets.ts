import type { ToolResult } from "@/lib/core/catalog/tool";
import { firesHooks } from "@/lib/core/decision/checks";
import { SluiceError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { redactPatternsOf, redactResult } from "@/lib/core/rules/rewrites";
import type { Context } from "@/lib/engine/context/context";
import type { AdmittedCall } from "./call";

/** The arguments that the tool gets: with `{{secret.X}}` filled in, and with what was redacted put back. */
export async function realArguments(call: AdmittedCall, { log, secrets, hooks }: Context): Promise<JsonObject> {
  const { id, tool, by } = call;
  // A secret that is written in a hook's action was deleted when the first attempt ended, so a retry stores it again.
  if (call.repeats && by.type === "hook")
    log.redaction.arguments(id, hooks.find((hook) => hook.id === by.hookId)?.action);
  const filled = await secrets.fillLate(call.params, call.late);
  // A hook's call is given no secret that it copied from a run's inputs.
  const { params, missing } = await log.redaction.restore(id, filled, { withRunInputs: by.type !== "hook" });
  // A hook that copies another call's arguments passes their redaction marks on as text, and an outside agent never
  // saw a mark.
  if (missing.length === 0 || !log.redaction.redactor || !firesHooks(call) || tool.runByClient) return params;
  throw new SluiceError(
    "invalid",
    `${missing[0]} stands for a secret that is no longer kept, so the call did not run. Give the value again, or read it from a file or a variable.`,
  );
}

/** For text about a call that doesn't go through the log: no `{{secret.X}}` value, and nothing that the app redacts. */
export function withoutSecrets<Value extends Json>(value: Value, { log, secrets }: Context): Value {
  const concealed = secrets.conceal(value);
  return log.redaction.redactor?.redact(concealed) ?? concealed;
}

/** The server's log is written before any hook runs, so every `redact` pattern applies, whatever its hook's condition. */
export function forServerLog(call: AdmittedCall, value: Json, context: Context): Json {
  const result = context.log.redaction.result(call.id, asResult(context.secrets.conceal(value)));
  return redactResult(result, redactPatternsOf(context.hooks)).result.data;
}

function asResult(data: Json): ToolResult {
  return { success: true, data, error: null, metadata: {} };
}
