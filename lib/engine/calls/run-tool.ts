import { moduleIdOf } from "@/lib/core/catalog/mcp-servers";
import { failure } from "@/lib/core/catalog/tool";
import { type Context, suspended, windowOf } from "@/lib/engine/context/context";
import { type Db, db } from "@/lib/store/db";
import { wake } from "@/lib/store/log/streams";
import { type AdmittedCall, headerOf, type ToolRun } from "./call";
import { recordResult } from "./finish-call";
import { prepareTool, type ToolOutcome } from "./invoke";

type Outcome = ({ type: "ran" } & ToolRun) | typeof suspended;

const interruption = failure(
  "interrupted: Sluice stopped while this call was running. It was not run again, and it may have had its effect.",
  { interrupted: true },
);

/** Records the call's start and runs the tool. After a crash, the tool's `effect` decides whether it may run again. */
export async function runTool(call: AdmittedCall, context: Context): Promise<Outcome> {
  const { log } = context;
  const { started, finished, suspended: waiting } = log.state.ledger.call(call.id);
  if (finished) return { type: "ran", ...finished };
  if (started && !waiting && call.tool.effect === "outside" && call.by.type === "agent") {
    return { type: "ran", ending: "interrupted", result: interruption, ms: 0 };
  }
  if (!started) log.add({ type: "call.started", data: { ...headerOf(call), params: call.params } });

  const invoke = await prepareTool(call, waiting?.waitingFor, context);
  const runOn = async (client: Db): Promise<Outcome> => {
    const outcome = await invoke(client);
    if (outcome.type !== "ran") return suspend(call, outcome, context);
    await recordResult(call, outcome, context);
    return outcome;
  };

  switch (call.tool.effect) {
    case "none":
      return log.commitIfSlow(() => runOn(db()));
    case "postgres":
      // Planning the `tool_end` hooks needs the model's window, which is too slow to look up with locks held.
      await windowOf(context);
      return log.atomicallyInBackground(runOn, `module ${moduleIdOf(call.tool)}`);
    case "outside":
      return log.commitAround(() => runOn(db()));
  }
}

async function suspend(
  call: AdmittedCall,
  { waitingFor, wakeAt, forPerson }: Extract<ToolOutcome, { type: "waiting" }>,
  { log }: Context,
) {
  const before = log.state.ledger.call(call.id).suspended?.waitingFor;
  if (JSON.stringify(waitingFor) === JSON.stringify(before)) return suspended;
  await log.atomically(async (tx) => {
    if (wakeAt) await wake(tx, log.id, { at: wakeAt });
    log.add({ type: "call.suspended", data: { callId: call.id, waitingFor, forPerson } });
  });
  return suspended;
}
