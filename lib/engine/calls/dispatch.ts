import type { Context } from "@/lib/engine/context/context";
import { inSpan } from "@/lib/host/tracing";
import { admit } from "./admit";
import type { CallOutcome, ToolCall } from "./call";
import { finishCall } from "./finish-call";
import { runTool } from "./run-tool";

/**
 * Decides, runs and records one tool call. Every call comes through here, whoever makes it. Dispatching the same call
 * again resumes from its last recorded event.
 */
export function dispatch(call: ToolCall, context: Context): Promise<CallOutcome> {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": call.tool,
    "gen_ai.tool.call.id": call.id,
    "sluice.caller": call.by.type,
  };
  return inSpan(`execute_tool ${call.tool}`, attributes, async () => {
    // The call, and the rules that check it, may read what the one before it wrote.
    await context.log.writesVisible;
    const admission = await admit(call, context);
    if (admission.type !== "allowed") return admission;

    const outcome = await runTool(admission.call, context);
    if (outcome.type === "suspended") return outcome;

    return finishCall(admission.call, outcome, context);
  });
}
