import { existsSync, readdirSync } from "node:fs";
import { serverAddress } from "@/cli/app-address.js";
import { SetupError } from "@/lib/host/setup-error";
import { clientFolder, readJsonFile } from "./files";

/** What `sluice connect` stores for one app. */
export interface StoredConnection {
  appId: string;
  url: string;
  token: string;
  /** The token was made for this machine at sign-in, so disconnecting revokes it. */
  ownsToken: boolean;
  agents: Record<string, ConnectedAgent>;
}

export interface ConnectedAgent {
  allowsLocalActions: boolean;
  files: SettingsFile[];
}

/** An agent's settings file, with its text before and after `connect` added `command`. A new file has no `before`. */
export type SettingsFile = { path: string; command: string; before?: string; after: string };

/** How this machine reaches one app. `folder` has its policy, its queue and its sessions. */
export interface Connection {
  appId: string;
  url: string;
  token: string;
  folder: string;
  agents: StoredConnection["agents"];
}

export function connectionFile(appId: string): string {
  return clientFolder("connections", `${encodeURIComponent(appId)}.json`);
}

export function storedConnections(): StoredConnection[] {
  return namesIn(clientFolder("connections"))
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readJsonFile<StoredConnection>(clientFolder("connections", name)) ?? []);
}

/**
 * The connection that `SLUICE_URL` and `SLUICE_TOKEN` give, or else the stored one. The two are never mixed, since a
 * project's settings can set a variable: the stored token and the permission to run local actions hold for one address.
 */
export function findConnection(appId: string): Connection {
  const stored = readJsonFile<StoredConnection>(connectionFile(appId));
  const { SLUICE_URL, SLUICE_TOKEN } = process.env;
  if (stored && !(SLUICE_URL && SLUICE_TOKEN)) return openConnection(stored);
  if (!SLUICE_TOKEN)
    throw new SetupError(`Run \`sluice connect AGENT --app ${appId}\`, or set SLUICE_URL and SLUICE_TOKEN.`);
  const url = serverAddress().origin;
  return openConnection({ appId, url, token: SLUICE_TOKEN, agents: stored?.url === url ? stored.agents : {} });
}

/**
 * Finds a connection's folder by the server's host, or else by the token. So the folder is still found after either has
 * changed, but not after both.
 */
export function openConnection({ appId, url, token, agents }: Omit<Connection, "folder">): Connection {
  const app = encodeURIComponent(appId);
  const names = namesIn(clientFolder("apps", app));
  const own = encodeURIComponent(new URL(url).host);
  const hasToken = (name: string) =>
    readJsonFile<{ tokenEnding: string }>(clientFolder("apps", app, name, "status.json"))?.tokenEnding ===
    endingOf(token);
  const name = names.includes(own) ? own : (names.find(hasToken) ?? own);
  return { appId, url, token, agents, folder: clientFolder("apps", app, name) };
}

/** The end of a token, which is enough to notice that it has been replaced. */
export function endingOf(token: string): string {
  return token.slice(-6);
}

/** The names of a folder's entries. Empty if the folder doesn't exist. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
