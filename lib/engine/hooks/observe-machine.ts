import { homedir } from "node:os";
import path from "node:path";
import { splitToolId } from "@/lib/core/catalog/tool";
import { workspace } from "@/lib/core/catalog/workspace";
import { changedFacts } from "@/lib/core/events/changed-facts";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { needsMachineFacts } from "@/lib/core/rules/hook-needs";
import type { Moment, MomentCall } from "@/lib/core/rules/moment";
import { hookEvents } from "@/lib/core/spec/hooks/events";
import type { Context } from "@/lib/engine/context/context";
import { branchOf, linksOf } from "@/lib/host/machine-facts";
import { sandboxHome } from "@/lib/modules/sandbox/environment";
import { sandboxStatus } from "@/lib/modules/sandbox/status";

/** The setting that moves a module's calls to a folder of the working directory. */
const folderSettings: Record<string, string> = { shell: "workdir", filesystem: "workspace" };

/**
 * Looks up the facts that the hooks need about a call that Sluice runs itself, or about another event, and records those
 * that have changed. Every later event about a call reads the facts from before it ran.
 */
export async function observeMachine(subjectId: string, { event, call }: Moment, context: Context): Promise<void> {
  const { log, hooks } = context;
  const { kind } = log.state.client;
  // An outside agent that runs its own tools sends its facts with each request.
  if ((kind && kind !== "mcp") || event === "approval_request" || event === "tool_end") return;

  const record = (observed: MachineFacts, callId?: string) => {
    const facts = changedFacts(log.state.factsOf(callId), observed);
    if (facts) log.add({ type: "machine.observed", data: { callId, facts } });
  };
  const isNeeded = hooks.some(
    (hook) => (event === "tool_start" ? hookEvents[hook.on].tool : hook.on === event) && needsMachineFacts(hook),
  );
  if (!isNeeded) {
    // Facts that are no longer kept up to date must not be mistaken for this call's in a backtest.
    if (event === "tool_start" && !hooks.some(needsMachineFacts)) record({});
    return;
  }
  const general = await generalFacts(context);
  const own = call && (await factsOfCall(call, general, context));
  record(general);
  if (own) record(own, subjectId);
}

async function generalFacts({ session: { workdir }, app }: Context): Promise<MachineFacts> {
  const isSandboxed = app.tools.modules.shell && (await sandboxStatus()).type === "sandboxed";
  const home = isSandboxed ? sandboxHome : homedir();
  if (!workdir) return { home, branch: null };
  // In the sandbox, git can't see a repository that starts above the working directory.
  return { cwd: workdir, project: workdir, home, branch: await branchOf(workdir, isSandboxed ? workdir : undefined) };
}

async function factsOfCall(call: MomentCall, general: MachineFacts, { app, secrets }: Context): Promise<MachineFacts> {
  const { module } = splitToolId(call.tool.id);
  // The workspace's files are in the database, where there are no links.
  if (!general.project || module === workspace.id) return general;
  const folder = app.tools.modules[module]?.config[folderSettings[module] ?? ""];
  // A placeholder that isn't set is reported when the call runs.
  const filled = typeof folder === "string" ? await secrets.fillText(folder).catch(() => ".") : ".";
  const cwd = path.resolve(general.project, filled);
  const branch = cwd === general.cwd ? null : await branchOf(cwd, general.project);
  const facts = { ...general, cwd, branch: branch === null ? general.branch : branch };
  return { ...facts, links: await linksOf(call, facts) };
}
