import { rmSync } from "node:fs";
import path from "node:path";
import { isSluiceError, messageOf } from "@/lib/core/errors";
import type { MachineReport, Policy, PolicyUpdate } from "@/lib/core/local/policy";
import { SetupError } from "@/lib/host/setup-error";
import { type Connection, endingOf } from "./connection";
import { readJsonFile, writeJsonFile } from "./files";
import { Queue } from "./queue";
import { callServer, machineName } from "./server";

/** How the latest check for a new policy went. Times are in milliseconds since 1970. */
export interface PolicyStatus extends Partial<Omit<PolicyUpdate, "policy">> {
  tokenEnding: string;
  checkedAt: number;
  /** When the server was last found to be unreachable. */
  failedAt?: number;
  problem?: string;
  /** The server has said that the token is revoked or the app is gone. */
  isStopped?: boolean;
}

/** The background process checks more often than this, so an older status means that none is running. */
const staleMs = 45_000;

export function readStatus({ folder }: Connection): PolicyStatus | undefined {
  return readJsonFile<PolicyStatus>(path.join(folder, "status.json"));
}

export function readPolicy({ folder }: Connection): Policy | undefined {
  return readJsonFile<Policy>(path.join(folder, "policy.json"));
}

/** The policy to decide by. It waits for the server only on first use, after a long pause and with a new token. */
export async function currentPolicy(connection: Connection): Promise<{ policy: Policy; status: PolicyStatus }> {
  const cached = readPolicy(connection);
  const known = readStatus(connection);
  const isFresh = known?.tokenEnding === endingOf(connection.token) && Math.abs(Date.now() - known.checkedAt) < staleMs;
  if (cached && isFresh) return { policy: cached, status: known };

  const status = await refreshPolicy(connection, cached ? 2000 : 15_000);
  const policy = readPolicy(connection);
  if (policy) return { policy, status };
  throw new SetupError(
    status.isStopped
      ? `${status.problem} Then run \`sluice connect\` again.`
      : `This machine has no cached policy for ${connection.appId}, and could not fetch one. ${status.problem}`,
  );
}

/**
 * Reports to the server, and caches the policy that it returns. If the token or the app is gone, the cache is deleted.
 */
export async function refreshPolicy(connection: Connection, timeoutMs: number): Promise<PolicyStatus> {
  const file = path.join(connection.folder, "policy.json");
  const before = readStatus(connection);
  const tokenEnding = endingOf(connection.token);
  const report = reportOf(connection, new Queue(connection).names().length);
  // A policy names the token's owner, so another token needs its own.
  const body = before?.tokenEnding === tokenEnding ? report : { ...report, policyVersion: undefined };
  let status: PolicyStatus;
  try {
    const { policy, ...update } = await callServer<PolicyUpdate>(connection, { method: "PUT", body, timeoutMs });
    if (policy) writeJsonFile(file, policy, { flush: true });
    status = { ...update, tokenEnding, checkedAt: Date.now(), failedAt: before?.failedAt };
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    const isStopped = ["unauthorized", "forbidden", "not_found"].includes(error.code);
    if (isStopped) rmSync(file, { force: true });
    const now = Date.now();
    // A server that is unreachable says nothing about the token, so its last answer still holds.
    const problem = before?.isStopped && !isStopped ? {} : { problem: messageOf(error), isStopped };
    status = { ...before, tokenEnding, checkedAt: now, failedAt: now, ...problem };
  }
  writeJsonFile(path.join(connection.folder, "status.json"), status);
  return status;
}

/** What this machine tells the server about itself. `backlog` is the number of its undelivered events. */
export function reportOf(connection: Connection, backlog: number): MachineReport {
  const policyVersion = readPolicy(connection)?.version;
  return { name: machineName(), agents: Object.keys(connection.agents), policyVersion, backlog };
}
