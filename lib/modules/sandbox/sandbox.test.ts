import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { forgetSettings, settings } from "@/lib/host/settings";
import { newHome } from "@/test/home";
import { isRunning, uniqueSleep } from "@/test/sleepers";
import { startProgram } from "./start-program";
import { sandboxStatus } from "./status";

let work = "";

beforeEach(() => {
  work = realpathSync(newHome());
  setEnvironment({ SLUICE_HOME: newHome() });
});
afterEach(() => vi.unstubAllEnvs());

function setEnvironment(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  forgetSettings();
}

function put(file: string, content: string) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content, { mode: 0o755 });
}

async function run(script: string, access = {}) {
  const program = await startProgram(["bash", "--norc", "-c", `exec 2>&1; ${script}`], {
    cwd: work,
    access: { roots: [work], ...access },
  });
  const [output] = await Promise.all([text(program.stdout), text(program.stderr), program.ended]);
  return output;
}

async function expectDeathWithSluice() {
  const sleep = uniqueSleep();
  const script = `const { startProgram } = await import("./lib/modules/sandbox/start-program.ts");
    await startProgram(["bash", "--norc", "-c", "${sleep} & ${sleep}"], { cwd: "${work}", access: { roots: ["${work}"] } });`;
  const sluice = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], {
    stdio: "inherit",
  });
  onTestFinished(() => void sluice.kill());
  await vi.waitUntil(() => isRunning(sleep), { timeout: 25_000, interval: 200 });
  sluice.kill("SIGKILL");
  await vi.waitFor(() => expect(isRunning(sleep)).toBe(false), 4000);
}

describe.runIf(process.platform === "linux")("in the sandbox", () => {
  test("a folder is inaccessible until it is among the roots", async () => {
    const other = realpathSync(newHome());
    put(path.join(other, "note"), "shared\n");

    expect(await run(`cat ${other}/note`)).toContain("No such file");
    expect(await run(`cat ${other}/note`, { roots: [work, other] })).toBe("shared\n");
    expect(await run("touch new", { readonly: true })).toContain("Read-only");
  });

  test("only the variables that the app names are passed, and never Sluice's own", async () => {
    setEnvironment({ WANTED: "yes", UNWANTED: "no", SLUICE_SECRET: "hush" });
    const variables = ["WANTED", "SLUICE_SECRET"];
    expect(await run('echo "$WANTED,$UNWANTED,$SLUICE_SECRET"', { variables })).toBe("yes,,\n");
  });

  test("the network is off until the app turns it on", async () => {
    const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const connect = `: > /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port} && echo reached`;

    expect(await run(connect)).not.toContain("reached\n");
    expect(await run(connect, { network: true })).toBe("reached\n");
  });

  test("Sluice's home and .env stay hidden when the working directory holds them", async () => {
    put(path.join(work, ".env"), "# private\n");
    const before = process.cwd();
    process.chdir(work);
    onTestFinished(() => process.chdir(before));
    setEnvironment({ SLUICE_HOME: path.join(work, "data", "home") });
    const { secret } = settings();

    const seen =
      (await run("cat .env data/home/secret; mv data moved; echo > .env")) + (await run("cat */home/secret"));
    expect(seen).not.toContain(secret);
    expect(seen).not.toContain("private");
    expect(readFileSync(".env", "utf8")).toBe("# private\n");
  });

  test("a toolchain under a home folder runs, and the rest of that home is out of sight", async () => {
    const home = realpathSync(newHome());
    put(path.join(home, ".kit/bin/greet"), '#!/bin/sh\ncat "$(dirname "$0")/../lib/greeting"\n');
    put(path.join(home, ".kit/lib/greeting"), "hello\n");
    put(path.join(home, ".kit/credentials"), "private\n");
    put(path.join(home, "diary"), "private\n");
    setEnvironment({ HOME: home, PATH: `${home}/.kit/bin:${process.env.PATH}` });

    expect(await run("greet")).toBe("hello\n");
    expect(await run(`cat ${home}/diary ${home}/.kit/credentials`)).not.toContain("private");
    expect(await run(`touch ${home}/.kit/bin/new`)).toContain("Read-only");
    expect(await run("node -p 1+1")).toBe("2\n");
  });

  test("git commits in an existing repository, under that repository's identity if it has one", async () => {
    execFileSync("git", ["init", "-q", work]);
    const commit = "git commit -q --allow-empty -m Step && git log -1 --format=%an";

    expect(await run(commit)).toBe("Sluice\n");
    execFileSync("git", ["-C", work, "config", "user.name", "Release Bot"]);
    expect(await run(commit)).toBe("Release Bot\n");
  });

  test("a command dies when Sluice is killed", expectDeathWithSluice);
});

describe("where no sandbox can run", () => {
  beforeEach(() => {
    const programs = newHome();
    put(path.join(programs, "bwrap"), "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n");
    setEnvironment({ PATH: `${programs}:${process.env.PATH}` });
  });

  test("a server on loopback runs commands, and says why they are not sandboxed", async () => {
    expect(await sandboxStatus()).toMatchObject({ type: "unsandboxed", message: expect.stringContaining("namespace") });
    expect(await run("echo hi")).toBe("hi\n");
    await expect(run("echo hi", { readonly: true })).rejects.toThrow("needs the sandbox");
  });

  test("a server beyond loopback refuses commands until its owner allows them", async () => {
    setEnvironment({ HOST: "0.0.0.0" });
    await expect(run("touch ran")).rejects.toThrow("SLUICE_ALLOW_UNSANDBOXED=true");
    expect(existsSync(path.join(work, "ran"))).toBe(false);

    setEnvironment({ SLUICE_ALLOW_UNSANDBOXED: "true" });
    expect(await run("echo hi")).toBe("hi\n");
  });

  test("a command still dies when Sluice is killed", expectDeathWithSluice);
});
