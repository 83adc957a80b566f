// One agent, set up one way, with a home folder, a project, an app and a scripted model of its own.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { requireAgent } from "@/lib/core/agents/agents";
import { addHooks } from "@/lib/core/agents/settings-file";
import { projectRoot } from "@/lib/host/project-root";
import { startLenientServer } from "@/test/model-server";
import { signal as sendSignal } from "@/test/server";
import { programs, type ToolCall } from "./programs";

const launcher = path.join(projectRoot, "bin/sluice.js");
const runSeconds = 300;

/** Yields each call or text for the model to answer with, and gets back the conversation as the agent next sends it. */
export type Script = AsyncGenerator<ToolCall | string, void, string>;
export type Trial = Awaited<ReturnType<typeof prepareTrial>>;

export async function prepareTrial(server, modules: string, agentId: string, setup: string) {
  const [agent, program, appId] = [requireAgent(agentId), programs[agentId], `${agentId}-${setup}`];
  const folder = path.join(homedir(), appId);
  const [home, project, events] = ["home", "home/project", "events"].map((name) => path.join(folder, name));
  const model = await startLenientServer(program.protocols);
  const env = { PATH: `${folder}/bin:${process.env.PATH}`, HOME: home, ...program.env(model.url) };

  const yaml = readFileSync(new URL("app.yaml", import.meta.url), "utf8").replace("app_id: trial", `app_id: ${appId}`);
  const saved = await server.api("PUT", `/api/v1/apps/${appId}`, yaml);
  assert(saved.ok, await saved.text());

  for (const each of [project, events]) mkdirSync(each, { recursive: true });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: project, env });
  for (const [name, text] of Object.entries(program.files(model.url))) write(path.join(home, name), text);
  const sluice = (...args: string[]) => execFileSync(process.execPath, [launcher, ...args], { cwd: project, env });

  if (setup === "connect") {
    sluice("connect", agentId, "--app", appId, "--url", server.url, "--token", server.token);
  } else {
    // This `sluice` also keeps each event as the agent sent it.
    const recorder = `tee "${events}/$(date +%s%N).json" | SLUICE_URL=${server.url} SLUICE_TOKEN=${server.token}`;
    write(path.join(folder, "bin/sluice"), `#!/bin/sh\n${recorder} "${launcher}" "$@"\n`, 0o755);
    const file = path.join(home, agent.settings.files.user);
    const command = `sluice hook ${appId} --agent ${agentId}`;
    write(file, addHooks(agent, existsSync(file) ? readFileSync(file, "utf8") : "", { appId, command }));
  }

  let running: ChildProcess | undefined;

  /** Runs the agent to its end. Says whether it made every call of the script. */
  async function run(script: Script): Promise<boolean> {
    let isDone = false;
    model.respond(async (request) => {
      // An agent also asks its model for such things as a title, and offers no tools then.
      if (!request.tools?.length) return "Tidying up";
      const sent = JSON.stringify(request.messages ?? request.input ?? request.contents);
      writeFileSync(path.join(folder, "last-request.json"), JSON.stringify(request));
      const { done, value } = await script.next(sent);
      isDone ||= Boolean(done);
      return typeof value === "object" ? { calls: [value] } : (value ?? "Done.");
    });
    const log = openSync(path.join(folder, "agent.log"), "a");
    const options = { cwd: project, env: { ...env, PWD: project }, detached: true };
    running = spawn(path.join(modules, program.bin), program.args, { ...options, stdio: ["ignore", log, log] });
    const deadline = setTimeout(stop, runSeconds * 1000);
    const [, signal] = await once(running, "exit");
    clearTimeout(deadline);
    closeSync(log);
    return isDone || Boolean(signal && program.waitsForUser && (await script.next("")).done);
  }

  /** Ends the agent's whole process group, since some start a second process. */
  function stop(): void {
    if (running?.pid) sendSignal(-running.pid, "SIGKILL");
  }

  const { version } = JSON.parse(readFileSync(path.join(modules, program.package, "package.json"), "utf8"));
  return { agent, program, version, setup, appId, home, project, events, run, stop, sluice, close: model.close };
}

export function write(file: string, text: string, mode?: number): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}
