import type { z } from "zod";
import type { AgentId } from "@/lib/core/agents/agents";
import type { MachineReport, Policy, PolicyUpdate } from "@/lib/core/local/policy";
import { fireCountScopeOf, hooksOf } from "@/lib/core/rules/agent-hooks";
import { isLimited } from "@/lib/core/rules/plan";
import { agentOf } from "@/lib/engine/context/context";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { hashOfToken } from "@/lib/services/accounts/random-token";
import { revokeToken, storeToken } from "@/lib/services/accounts/tokens";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { loadApp, requireVersion } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { removeAgent, saveReport } from "@/lib/store/machines/machines";
import manifest from "@/package.json" with { type: "json" };
import type { signInRequest } from "./schemas";

export type MachineAddress = { appId: string; machineId: string };

/** Sluice's version. Every answer to a machine includes it, which lets the machine tell that answer from a proxy's. */
export const release = manifest.version;

/** Takes a machine's report, and answers with the app's policy unless the machine has it already. */
export async function syncMachine(
  actor: Actor,
  { appId, machineId }: MachineAddress,
  report: MachineReport,
): Promise<PolicyUpdate> {
  const policy = await policyOf(actor, appId);
  await saveReport({ appId, userId: actor.id, id: machineId }, { ...report, policyVersion: policy.version });
  return {
    policy: report.policyVersion === policy.version ? undefined : policy,
    tallies: await fireCountsOf(policy),
    release,
  };
}

async function policyOf(actor: Actor, appId: string): Promise<Policy> {
  const { app, appVersion: version } = await loadApp(appId, await requireVersion(appId));
  const agent = agentOf(app, null);
  return {
    ...{ appId, version, user: actor.email, url: settings().publicUrl },
    app: { tools: { modules: {}, capabilities: app.tools.capabilities }, security: app.security },
    agent: { id: agent.id, modules: agent.modules },
    hooks: hooksOf(app, agent),
    maxStopRetries: app.runtime.max_stop_retries,
    maxTurns: agent.max_tool_iterations ?? app.runtime.max_turns,
  };
}

async function fireCountsOf({ appId, hooks }: Policy): Promise<PolicyUpdate["tallies"]> {
  const keys = hooks.filter(isLimited).map((hook) => ({ hookId: hook.id, scope: fireCountScopeOf(hook, "") }));
  const rows = await db().hookTally.findMany({ where: { appId, OR: keys } });
  return Object.fromEntries(
    rows.map(({ hookId, fires, lastFiredAt }) => [hookId, { fires, lastFiredAt: lastFiredAt?.getTime() ?? null }]),
  );
}

/** An admin sees everyone's machines, and a member their own. `version` is the app's current one. */
export async function listMachines(actor: Actor, appId: string, page: PageQuery) {
  const version = await requireVersion(appId);
  const where = { appId, agents: { isEmpty: false }, ...(actor.role === "member" && { userId: actor.id }) };
  const { rows, hasMore } = await readPage(page, (window) =>
    db().machine.findMany({
      where,
      omit: { appId: true },
      orderBy: [{ name: "asc" }, { id: "asc" }, { userId: "asc" }],
      ...window,
    }),
  );
  const users = await db().user.findMany({
    where: { id: { in: rows.map(({ userId }) => userId) } },
    select: { id: true, email: true },
  });
  const machines = rows.map(({ userId, ...machine }) => ({
    ...machine,
    agents: machine.agents as AgentId[],
    user: users.find(({ id }) => id === userId)?.email,
  }));
  return { machines, hasMore, version };
}

/** Removes one agent from a machine, and revokes `token` if it is given. */
export async function disconnectMachine(
  actor: Actor,
  { appId, machineId }: MachineAddress,
  { agent, token }: { agent: string; token?: string },
) {
  await removeAgent({ appId, userId: actor.id, id: machineId }, agent);
  const found =
    token && (await db().apiToken.findUnique({ where: { hash: hashOfToken(token) }, select: { id: true } }));
  if (found) await revokeToken(actor, found.id);
  return { release };
}

/**
 * Stores the hash of a token that a machine generated as one of the actor's tokens, for one app. Approving twice stores
 * one.
 */
export async function approveMachine(
  actor: Actor,
  { app: appId, machine, hash, ending }: z.output<typeof signInRequest>,
) {
  await requireVersion(appId);
  await db().$transaction(async (tx) => {
    await lockName(tx, hash);
    if (await tx.apiToken.findUnique({ where: { hash }, select: { id: true } })) return;
    await storeToken(tx, actor, { name: `${appId} on ${machine}`.slice(0, 100), appId, hash, ending });
  });
}
