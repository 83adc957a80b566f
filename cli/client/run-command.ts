import path from "node:path";
import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import type { LocalCommand } from "@/lib/core/local/types";
import { tailOf } from "@/lib/core/text";

/** How much of the end of stdout and of stderr is kept. A test run lists its failures at the end. */
const keptBytes = 4000;

/** Runs a local action with bash, in the project. At its timeout, or at `deadline`, all that it started is killed. */
export function runCommand(
  { command, cwd = ".", seconds }: LocalCommand,
  { project, deadline }: { project: string; deadline: number },
): Promise<ToolResult> {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { SLUICE_TOKEN: _, ...env } = process.env;
  const folder = path.resolve(project, cwd);
  const child = spawn("bash", ["-c", command], { cwd: folder, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] = tailOf(printed[name] + text, keptBytes);
    });
  }

  const ms = Math.max(0, Math.min(seconds * 1000, deadline - Date.now()));
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    if (child.pid) process.kill(-child.pid, "SIGKILL");
  }, ms);

  return new Promise((resolve) => {
    child.on("error", ({ message }) => {
      clearTimeout(timer);
      resolve(failure(`Could not start bash in ${folder}: ${message}`));
    });
    child.on("exit", () => {
      clearTimeout(timer);
      // A process that the command left running may hold its streams open.
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 200).unref();
    });
    child.on("close", (code, signal) => {
      const stopped = timedOut ? `It took longer than ${Math.round(ms / 1000)} s.` : `It was ended by ${signal}.`;
      const error = code === 0 ? null : code === null ? stopped : `Exit code ${code}`;
      resolve({ success: error === null, data: { ...printed, exit_code: code }, error, metadata: {} });
    });
  });
}
