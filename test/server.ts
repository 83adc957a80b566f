import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { clusterUrl, readPostmaster } from "../lib/host/cluster-files";
import { freePort } from "../lib/host/free-port";
import { projectRoot } from "../lib/host/project-root";
import { blankSettings, newHome } from "./home";

const bin = path.join(projectRoot, "bin", "sluice.js");
const defaultToken = `sluice-test-${randomBytes(16).toString("hex")}`;

type Env = Record<string, string>;

/** Runs a `sluice` command to its end, with no settings but those given. */
export function sluice(args: string[], env: Env) {
  return promisify(execFile)(process.execPath, [bin, ...args], {
    env: { ...process.env, ...blankSettings, ...env },
  }).then(
    ({ stdout, stderr }) => ({ code: 0, stdout, stderr }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
}

/** Starts a `sluice` command that keeps running, and waits until it prints `readyText`. */
export async function launch(args: string[], env: Env, readyText: string, program = bin) {
  const child = spawn(process.execPath, [program, ...args], {
    cwd: env.SLUICE_HOME,
    env: { ...process.env, ...blankSettings, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const terminate = () => child.kill();
  process.once("exit", terminate);
  const exited = once(child, "exit").finally(() => process.off("exit", terminate));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));

  while (!output.includes(readyText)) {
    if (await Promise.race([exited, sleep(25)])) throw new Error(`sluice ${args.join(" ")} ended:\n${output}`);
  }
  return {
    pid: child.pid as number,
    output: () => output,
    closeOutput() {
      child.stdout.destroy();
      child.stderr.destroy();
    },
    /** Resolves to the exit code. */
    exited: exited.then(([code]) => code),
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** The real `sluice start`, on a free port. Give it an earlier server's `home` to restart that one. */
export async function startServer({ home = newHome(), env = {} as Env, program = bin } = {}) {
  const settings = { PORT: String(await freePort()), SLUICE_TOKEN: defaultToken, SLUICE_HOME: home, ...env };
  const server = await launch(["start"], settings, "Sluice is running", program);

  return {
    ...server,
    ...serverAt(`http://127.0.0.1:${settings.PORT}`, settings),
    /** `kill -9` of the server and of every process of its Postgres. */
    async killAll() {
      const postgres = await postgresProcesses(home);
      const stopped = server.stop("SIGKILL");
      for (const pid of postgres) signal(pid, "SIGKILL");
      await stopped;
    },
  };
}

/** A client of a server that is already running with these settings. */
export function serverAt(url: string, settings: Env & { SLUICE_HOME: string; SLUICE_TOKEN: string }) {
  return {
    url,
    token: settings.SLUICE_TOKEN,
    home: settings.SLUICE_HOME,
    /** A string is sent as it is, anything else as JSON. Resolves to the `Response`. */
    api(method: string, route: string, body?: unknown, headers: Env = {}) {
      const isJson = body !== undefined && typeof body !== "string";
      return fetch(url + route, {
        method,
        headers: {
          Authorization: `Bearer ${settings.SLUICE_TOKEN}`,
          ...(isJson && { "Content-Type": "application/json" }),
          ...headers,
        },
        body: isJson ? JSON.stringify(body) : (body as string | undefined),
      });
    },
    async loginLink() {
      const { code, stdout, stderr } = await sluice(["login"], settings);
      if (code !== 0) throw new Error(stderr);
      return stdout.trim();
    },
  };
}

/** Whether there was such a process. Signal 0 only asks. */
export function signal(pid: number, name: NodeJS.Signals | 0) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export async function postgresProcesses(home: string): Promise<number[]> {
  const postmaster = readPostmaster(home);
  if (!postmaster) return [];
  const client = new pg.Client(clusterUrl(home));
  await client.connect();
  const { rows } = await client.query("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
  await client.end();
  return [postmaster.pid, ...rows.map(({ pid }) => pid)];
}
