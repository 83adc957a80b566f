import { rmSync } from "node:fs";
import path from "node:path";
import { stopBackground } from "@/cli/client/background";
import { connectionFile, openConnection, type StoredConnection, storedConnections } from "@/cli/client/connection";
import { deliverQueue } from "@/cli/client/deliver";
import { writeJsonFile } from "@/cli/client/files";
import { Queue } from "@/cli/client/queue";
import { callServer } from "@/cli/client/server";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { requireAgent } from "@/lib/core/agents/agents";
import { isSluiceError } from "@/lib/core/errors";
import { counted } from "@/lib/core/text";
import { restoreSettings } from "./settings";

/** Undoes `connect` for one agent. It needs no server, and never discards an event that is waiting. */
export async function disconnect(agentId: string, { app }: { app?: string }): Promise<void> {
  const agent = requireAgent(agentId);
  const connected = storedConnections().filter(({ appId, agents }) => agents[agent.id] && (app ?? appId) === appId);
  if (connected.length === 0) console.log(`${agent.name} is not connected${app ? ` to ${app}` : ""}.`);
  for (const stored of connected) await disconnectFrom(stored, agent);
}

async function disconnectFrom(stored: StoredConnection, agent: AgentAdapter): Promise<void> {
  const { appId } = stored;
  const { [agent.id]: own, ...agents } = stored.agents;
  for (const file of own?.files ?? []) restoreSettings(file, { agent, appId });
  const connection = openConnection({ ...stored, agents });
  const isLast = Object.keys(agents).length === 0;
  stopBackground(connection);
  if (isLast) rmSync(connectionFile(appId));
  else writeJsonFile(connectionFile(appId), { ...stored, agents }, { flush: true });
  console.log(`Disconnected ${agent.name} from ${appId}.`);

  const revokes = isLast && stored.ownsToken;
  try {
    await deliverQueue(connection);
    const route = `?${new URLSearchParams({ agent: agent.id, revoke: String(revokes) })}`;
    await callServer(connection, { method: "DELETE", route, timeoutMs: 15_000 });
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    const advice = revokes ? " Revoke this machine's token in Settings." : "";
    if (error.code !== "unauthorized") console.log(`Sluice was not told. ${error.message}${advice}`);
  }
  if (!isLast) return;
  const waiting = new Queue(connection).names().length;
  if (waiting === 0) return rmSync(connection.folder, { recursive: true, force: true });
  rmSync(path.join(connection.folder, "policy.json"), { force: true });
  console.log(`Kept ${counted(waiting, "undelivered event")} in ${connection.folder}. Connect again to deliver them.`);
}
