import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { type Connection, connectionFile, findConnection, namesIn, storedConnections } from "@/cli/client/connection";
import { deliverQueue } from "@/cli/client/deliver";
import { randomId } from "@/cli/client/files";
import { readPolicy, refreshPolicy } from "@/cli/client/policy-cache";
import { Queue } from "@/cli/client/queue";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { requireAgent } from "@/lib/core/agents/agents";
import { messageOf } from "@/lib/core/errors";
import { jsonText, parseObject } from "@/lib/core/json";
import { counted } from "@/lib/core/text";
import { SetupError } from "@/lib/host/setup-error";
import manifest from "@/package.json" with { type: "json" };
import { hasHooks, hookCommand } from "./settings";

/** Gives what it found, or throws what is wrong and how to fix it. */
type Check = () => string | Promise<string>;

/** Prints a line for each check of each connection, and exits 1 if one fails. */
export async function doctor(launcher: string): Promise<void> {
  const stored = storedConnections();
  if (stored.length === 0) throw new SetupError("No agent is connected. Run `sluice connect AGENT --app APP`.");
  for (const { appId, agents } of stored) {
    const connection = findConnection(appId);
    console.log(`${appId} at ${connection.url}`);
    await report(() => checkTokenFile(connectionFile(appId)));
    const isReached = await report(() => checkServer(connection));
    for (const [id, { files }] of Object.entries(agents)) {
      const agent = requireAgent(id);
      for (const { path } of files) await report(() => checkSettings(path, agent, appId));
      await report(() => sendTestEvent(agent, appId, files.at(-1)?.command ?? hookCommand({ agent, appId }, launcher)));
    }
    await report(() => checkQueue(connection, isReached));
  }
}

async function report(check: Check): Promise<boolean> {
  try {
    console.log(`  ok    ${await check()}`);
    return true;
  } catch (error) {
    console.log(`  FAIL  ${messageOf(error)}`);
    process.exitCode = 1;
    return false;
  }
}

function checkTokenFile(file: string): string {
  const isShared = process.platform !== "win32" && (statSync(file).mode & 0o077) !== 0;
  if (isShared) throw new Error(`Other users can read the token. Run \`chmod 600 ${file}\`.`);
  return "Only you can read the token.";
}

async function checkServer(connection: Connection): Promise<string> {
  const { problem, isStopped, release } = await refreshPolicy(connection, 10_000);
  const policy = readPolicy(connection);
  if (isStopped) throw new Error(`${problem} Every call is refused until you run \`sluice connect\` again.`);
  if (!policy) throw new Error(`${problem} There is no cached policy, so every call is refused.`);
  if (problem) throw new Error(`${problem} Calls are decided by the cached version ${policy.version}.`);
  if (release !== manifest.version) {
    const update = `npm install -g ${connection.url}/api/sluice-client.tgz`;
    throw new Error(`The server runs Sluice ${release}, and this client is ${manifest.version}. Run \`${update}\`.`);
  }
  return `Signed in as ${policy.user}. The policy is at version ${policy.version}.`;
}

function checkSettings(file: string, agent: AgentAdapter, appId: string): string {
  if (hasHooks(file, { agent, appId })) return `${agent.name}'s hooks are in ${file}.`;
  throw new Error(`${agent.name}'s hooks are missing from ${file}. ${reconnect(agent, appId)}`);
}

/** Starts the hook as the agent does, with a sample call that is checked and never run. */
function sendTestEvent(agent: AgentAdapter, appId: string, command: string): string {
  const call = { sessionId: `doctor-${randomId()}`, cwd: process.cwd(), command: "echo sluice doctor" };
  const { status, stdout, stderr } = spawnSync(command, {
    shell: true,
    input: jsonText(agent.sampleCall(call)),
    encoding: "utf8",
  });
  if (status === 0 && parseObject(stdout)) return `${agent.name}'s hook answered a test event.`;
  const [cause] = stderr.match(/^Sluice .*|^Error: .*/m) ?? [stderr.trim()];
  throw new Error(
    `${agent.name}'s hook failed on a test event. ${cause} ${status === 2 ? "" : reconnect(agent, appId)}`.trim(),
  );
}

async function checkQueue(connection: Connection, isReached: boolean): Promise<string> {
  const queue = new Queue(connection);
  if (isReached) await deliverQueue(connection);
  const waiting = queue.names().length;
  if (waiting > 0 && !isReached)
    throw new Error(`Not yet delivered: ${counted(waiting, "event")}, in ${queue.folder}.`);
  const rejected = namesIn(queue.rejectedFolder).length;
  if (rejected === 0) return isReached ? "Sluice has every event, the test's included." : "No event is waiting.";
  throw new Error(
    `Sluice could not read ${counted(rejected, "event")}. Look in ${queue.rejectedFolder}, then delete it.`,
  );
}

function reconnect(agent: AgentAdapter, appId: string): string {
  return `Run \`sluice connect ${agent.id} --app ${appId}\` again.`;
}
