import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { limits } from "@/lib/core/limits";
import { useDatabase } from "@/test/database";
import { moduleSession } from "@/test/module-session";
import { isRunning, uniqueSleep } from "@/test/sleepers";
import { implementation } from "./implementation";

useDatabase();

async function shell(options = {}) {
  const session = await moduleSession(options);
  const bash = (command: string, params = {}, more = {}) => session.call("shell.bash", { command, ...params }, more);
  const task = (task_id: string, params = {}) => session.call("shell.bash", { task_id, ...params });
  return { ...session, bash, task };
}

test("a command gives its output, and runs in the working directory", async () => {
  const { bash, workdir } = await shell();
  const { data, error } = await bash('echo "héllo 🌊"; echo careful > /dev/stderr; touch made');

  expect(error).toBeUndefined();
  expect(data).toMatchObject({ stdout: "héllo 🌊\n", stderr: "careful\n", exit_code: 0, cwd: workdir });
  expect(readdirSync(workdir)).toEqual(["made"]);
});

test("a failing command is an error that keeps its data", async () => {
  const { bash } = await shell();
  expect(await bash("echo so far; exit 3")).toMatchObject({
    error: "The command failed with exit code 3.",
    data: { stdout: "so far\n", exit_code: 3 },
  });
});

test("a command that reads its input finds none, and doesn't swallow its own next line", async () => {
  const { bash } = await shell();
  expect((await bash("cat /dev/stdin -\n[ -c /dev/stdin ] && echo after\n")).data.stdout).toBe("after\n");
});

test("a command of several megabytes runs", async () => {
  const { bash } = await shell();
  expect((await bash(`printf %s '${"é".repeat(2_000_000)}' | wc -c`)).data.stdout).toBe("4000000\n");
});

test("a timeout ends the whole process tree and returns what was printed", async () => {
  const { bash } = await shell({ config: { timeout: "1s" } });
  const sleep = uniqueSleep();
  const { data, error } = await bash(`echo begun; setsid ${sleep} & trap '' TERM; ${sleep}`);

  expect(error).toContain("timed out after 1 s");
  expect(data).toMatchObject({ stdout: "begun\n", exit_code: null });
  await vi.waitFor(() => expect(isRunning(sleep)).toBe(false));
});

test("Stop ends a command", async () => {
  const { bash } = await shell();
  const sleep = uniqueSleep();
  const stop = new AbortController();
  const result = bash(sleep, {}, { signal: stop.signal });
  await vi.waitUntil(() => isRunning(sleep), 10_000);
  stop.abort();

  expect((await result).error).toContain("stopped");
  await vi.waitFor(() => expect(isRunning(sleep)).toBe(false));
});

test("a process left behind neither holds up the result nor survives it", async () => {
  const { bash } = await shell();
  const sleep = uniqueSleep();
  expect((await bash(`${sleep} & echo done`)).data).toMatchObject({ stdout: "done\n", exit_code: 0 });
  await vi.waitFor(() => expect(isRunning(sleep)).toBe(false));
});

test("output that grows when escaped is cut so that the whole result fits", async () => {
  const { bash } = await shell();
  const result = await bash("echo first; head -c 20000000 /dev/zero; yes 🌊 | head -n 3000000 >&2; echo last");

  expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(limits.resultBytes);
  expect(result.data.truncated).toBe(true);
  expect(result.data.stdout.startsWith("first\n") && result.data.stdout.endsWith("last\n")).toBe(true);
  expect(result.data.stderr.isWellFormed() && !result.data.stderr.includes("\uFFFD")).toBe(true);
});

test("output under the limit is whole, unless max_output is lower", async () => {
  const { bash } = await shell();
  const command = "head -c 7000000 /dev/zero | tr '\\0' x";
  expect((await bash(command)).data.stdout.length).toBe(7_000_000);
  expect((await bash(command, {}, { config: { max_output: 1000 } })).data.stdout.length).toBeLessThanOrEqual(1000);
});

test("cwd may be a folder of the working directory, and nothing outside it", async () => {
  const { bash, workdir } = await shell();
  mkdirSync(path.join(workdir, "src"));

  expect((await bash("pwd", { cwd: "src" })).data.stdout).toBe(`${workdir}/src\n`);
  await expect(bash("pwd", { cwd: ".." })).rejects.toThrow("outside the working directory");
  await expect(bash("pwd", { cwd: "missing" })).rejects.toThrow("There is no folder");
});

test("with no working directory, a command gets an empty one that is then removed", async () => {
  const { bash } = await shell({ workdir: null });
  const { data } = await bash("ls -A; touch note && echo wrote");

  expect(data.stdout).toBe("wrote\n");
  expect(existsSync(data.cwd)).toBe(false);
});

test.each(["echo a; touch x", "echo $(touch x)", "echo a | ./echo", "git push", "$PROGRAM", "env touch x"])(
  "allowed_commands refuses %s",
  async (command) => {
    const { bash } = await shell({ constraints: { allowed_commands: ["echo", "git status"] } });
    await expect(bash(command)).rejects.toMatchObject({ code: "forbidden" });
  },
);

test("blocked_commands goes by the commands in a line, not by its text", async () => {
  const { bash } = await shell({
    config: { blocked_commands: ["rm"] },
    constraints: { blocked_commands: ["git push"] },
  });

  await expect(bash("true && /bin/rm x")).rejects.toThrow("blocks `rm`");
  await expect(bash("bash -c 'git -C . push'")).rejects.toThrow("blocks `git push`");
  await expect(bash("bash", { stdin_text: "rm x" })).rejects.toThrow("blocks `rm`");
  expect((await bash('[ -n x ] && echo "rm x"')).data.stdout).toBe("rm x\n");
});

test("a background task takes input, streams its output and can be waited for", async () => {
  const { bash, task } = await shell();
  const { data } = await bash('echo ready; read -r name; echo "hi $name"', { run_in_background: true });
  await vi.waitUntil(async () => (await task(data.task_id, { stream: true })).data.stdout === "ready\n", 10_000);

  const answer = await task(data.task_id, { stdin_text: "there", wait: true, stream: true });
  expect(answer.data).toMatchObject({ stdout: "hi there\n", status: "exited", exit_code: 0 });
  expect((await task(data.task_id)).data.stdout).toBe("ready\nhi there\n");
});

test("a task outlasts a wait that gives up, and ends on kill or when its session is released", async () => {
  const { bash, task, id } = await shell();
  const [first, second] = [uniqueSleep(), uniqueSleep()];
  const { data } = await bash(first, { run_in_background: true });
  await bash(second, { run_in_background: true });
  await vi.waitUntil(() => isRunning(first) && isRunning(second), 10_000);

  expect((await task(data.task_id, { wait: true, timeout: 0.05 })).data.status).toBe("running");
  await expect((await shell()).task(data.task_id)).rejects.toThrow("lost when Sluice restarts");
  expect((await task(data.task_id, { kill: true })).data.status).toBe("killed");
  await implementation.release?.(id);
  await vi.waitFor(() => expect(isRunning(first) || isRunning(second)).toBe(false));
});
