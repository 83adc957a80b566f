import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { projectRoot } from "../lib/host/project-root";
import { newHome } from "./home";
import { signal } from "./server";

/** A home folder of its own with a git project in it, in which the real client runs. */
export function newLaptop(env: Record<string, string> = {}, program = path.join(projectRoot, "bin", "sluice.js")) {
  const home = newHome();
  const project = path.join(home, "shop");
  const write = (file: string, contents: string) => {
    mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
    writeFileSync(path.join(home, file), contents);
  };
  write("shop/.git/HEAD", "ref: refs/heads/main\n");

  /** The client's own files whose paths match. */
  const files = (pattern: RegExp) => {
    const folder = path.join(home, ".config", "sluice");
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    return names
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => path.join(folder, name));
  };

  function start(args: string[], input?: object, more = {}) {
    const child = spawn(process.execPath, [program, ...args], {
      cwd: project,
      env: { PATH: process.env.PATH, HOME: home, ...env, ...more },
    });
    child.stdin.on("error", () => {}).end(input && JSON.stringify(input));
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (part) => (printed += part));
    const ended = Promise.all([once(child, "close"), text(child.stderr)]);
    return {
      child,
      printed: () => printed,
      ended: ended.then(([[code], stderr]) => ({ code, stdout: printed, stderr })),
    };
  }

  return {
    ...{ home, project, write, files, start },
    read: (file: string) => readFileSync(path.join(home, file), "utf8"),
    run: (...given: Parameters<typeof start>) => start(...given).ended,
    queued: () => files(/\/queue\/\d.*json$/),
    /** `kill -9` of the process that this laptop's client has started. */
    killBackground() {
      for (const file of files(/background\.json$/)) signal(JSON.parse(readFileSync(file, "utf8")).pid, "SIGKILL");
    },
  };
}
