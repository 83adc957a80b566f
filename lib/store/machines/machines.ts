import type { MachineReport } from "@/lib/core/local/policy";
import { storable } from "@/lib/core/text";
import { db } from "@/lib/store/db";

export type MachineKey = { appId: string; userId: string; id: string };

/** Stores a machine's report about itself. Its agents are added to those that it is known to have. */
export async function saveReport(
  { appId, userId, id }: MachineKey,
  { name, agents, policyVersion, backlog }: Required<MachineReport>,
  lastEventAt: Date | null = null,
): Promise<void> {
  await db().$executeRaw`
    INSERT INTO machines (app_id, user_id, id, name, agents, policy_version, backlog, last_event_at, seen_at)
    VALUES (${appId}, ${userId}, ${id}, ${storable(name)}, ${[...new Set(agents)]}::text[], ${policyVersion}, ${backlog},
      ${lastEventAt}::timestamptz, now())
    ON CONFLICT (app_id, user_id, id) DO UPDATE SET
      name = excluded.name, policy_version = excluded.policy_version, backlog = excluded.backlog, seen_at = now(),
      agents = ARRAY(SELECT DISTINCT unnest(machines.agents || excluded.agents) ORDER BY 1),
      last_event_at = GREATEST(machines.last_event_at, excluded.last_event_at)`;
}

/** Removes an agent from a machine, and deletes the machine if it has no other. */
export async function removeAgent(key: MachineKey, agent: string): Promise<void> {
  await db().$executeRaw`
    UPDATE machines SET agents = array_remove(agents, ${agent})
    WHERE app_id = ${key.appId} AND user_id = ${key.userId} AND id = ${key.id}`;
  await db().machine.deleteMany({ where: { ...key, agents: { isEmpty: true } } });
}
