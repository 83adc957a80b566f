import { reportMoment } from "@/lib/core/events/moments";
import { type Context, done, type Progress } from "@/lib/engine/context/context";

/** Fires `agent_spawn` and `agent_complete` for what sub-agents have reported since the last time. */
export async function fireSubAgentHooks(context: Context): Promise<Progress> {
  const { log } = context;
  for (const [id, report] of log.state.reports) {
    const hooks = await context.fireHooks(id, reportMoment(report));
    if (hooks.type === "suspended") return hooks;
    log.add({ type: "agent.heeded", data: { reportId: id } });
  }
  return done;
}
