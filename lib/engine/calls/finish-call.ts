import { firesHooks } from "@/lib/core/decision/checks";
import { momentId, recordedCall } from "@/lib/core/events/moments";
import { applyRules } from "@/lib/engine/behavior/apply-rules";
import type { Context } from "@/lib/engine/context/context";
import { runPlan } from "@/lib/engine/hooks/fire";
import { recordPlan } from "@/lib/engine/hooks/record-plan";
import { type AdmittedCall, type CallOutcome, headerOf, type ToolRun } from "./call";

/** Everything that comes after a tool has run: its result, `tool_end` hooks and behaviour rules. */
export async function finishCall(call: AdmittedCall, ran: ToolRun, context: Context): Promise<CallOutcome> {
  await recordResult(call, ran, context);
  const result = recordedCall(context.log.state, call.id, context.tools)?.result ?? ran.result;
  if (firesHooks(call)) {
    const hooks = await runPlan(momentId(call.id, "tool_end"), context);
    if (hooks.type === "suspended") return hooks;
    await applyRules({ when: "post_tool", call: { ...call, result } }, context);
  }
  return { type: "finished", ending: ran.ending, result, ms: ran.ms };
}

/** The result and the plan of its `tool_end` hooks are stored in one commit, so neither exists without the other. */
export async function recordResult(
  call: AdmittedCall,
  { ending, result, ms }: ToolRun,
  context: Context,
): Promise<void> {
  const { log } = context;
  if (log.state.ledger.call(call.id).finished) return;
  const record = (stored = result) =>
    log.add({ type: "call.finished", data: { ...headerOf(call), ending, result: stored, ms } });
  if (!firesHooks(call)) return void record();
  await recordPlan(call.id, { event: "tool_end", call: { ...call, result } }, context, (redacted) =>
    record(redacted?.result),
  );
}
