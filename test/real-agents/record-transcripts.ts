// Has the agents that `sluice import` reads write transcripts, and saves those as its fixtures. main.ts starts this.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { transcriptFormats } from "@/lib/core/agents/transcript-formats";
import { projectRoot } from "@/lib/host/project-root";
import { startLenientServer } from "@/test/model-server";
import { openLoopback } from "./loopback";
import { readOptions } from "./options";
import { type Program, programs, type ToolCall } from "./programs";
import { withMadeUpPaths } from "./record";
import { write } from "./trial";

type Step = ToolCall | ToolCall[] | string;

const task = "Count the files as a subagent.";

/** For each agent, the calls that only it can make, and how to go on from the session with this id. */
const particulars = {
  "claude-code": {
    calls: (project: string) => [
      { name: "Read", args: { file_path: `${project}/draft.txt` } },
      // It isn't among the allowed tools, so Claude Code declines it.
      { name: "WebFetch", args: { url: "http://127.0.0.1:1/", prompt: "Read it." } },
      { name: "Agent", args: { description: "Count files", prompt: task, run_in_background: false } },
    ],
    resume: (id: string, prompt: string) => ["--resume", id, ...programs["claude-code"].args.with(1, prompt)],
    fork: (id: string, prompt: string) => ["--fork-session", ...particulars["claude-code"].resume(id, prompt)],
  },
  codex: {
    calls: (project: string) => [
      { name: "exec_command", args: { cmd: "pwd", workdir: `${project}/src`, login: false } },
      { name: "spawn_agent", args: { message: task }, extra: { namespace: "multi_agent_v1" } },
      programs.codex.shell("sleep 4"),
    ],
    resume: (id: string, prompt: string) => ["exec", "resume", id, prompt],
    fork: (id: string, prompt: string) => ["--enable", "code_mode", "exec", "fork", id, prompt],
    script: {
      name: "exec",
      extra: { type: "custom_tool_call", input: 'await tools.exec_command({ cmd: "echo scripted", login: false });' },
    },
  },
};

openLoopback();
const { modules, agentIds } = readOptions();
for (const agentId of agentIds.filter((id) => id in particulars)) await record(agentId, programs[agentId]);
rmSync(homedir(), { recursive: true });

async function record(agentId: string, program: Program): Promise<void> {
  const home = path.join(homedir(), agentId);
  const [project, draft, folder] = ["project", "project/draft.txt", transcriptFormats[agentId].folder].map((name) =>
    path.join(home, name),
  );
  const model = await startLenientServer(program.protocols);
  const options = {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home, PWD: project, ...program.env(model.url) },
  };
  const git = (...args: string[]) => execFileSync("git", args, options);
  const transcripts = () => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"));

  async function run(args: string[], steps: Step[]): Promise<void> {
    const ofSubagent = [program.shell("ls"), "There are two."];
    model.respond((request) => {
      if (!request.tools?.length) return "Tidying up";
      const isSubagent = !JSON.stringify(request.messages ?? request.input).includes("Tidy up this folder.");
      const step = (isSubagent ? ofSubagent : steps).shift() ?? "Done.";
      return typeof step === "string" ? step : { calls: [step].flat() };
    });
    const stdio = ["ignore", "inherit", "inherit"];
    await once(spawn(path.join(modules, program.bin), args, { ...options, stdio, timeout: 300_000 }), "exit");
  }

  mkdirSync(path.join(project, "src"), { recursive: true });
  write(path.join(project, ".env"), "API_TOKEN=made-up-7Hq2Lx9Zr4Vb8Nc3\n");
  for (const [name, text] of Object.entries(program.files(model.url))) write(path.join(home, name), text);
  git("init", "--quiet", "--initial-branch=main");
  git("-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "--quiet", "--allow-empty", "-m", "Start");

  const { calls, resume, fork, script = [] } = particulars[agentId];
  await run(program.args, [
    program.shell("cat .env"),
    program.write(draft, "first"),
    program.edit(draft, "first", "second"),
    program.edit(draft, "absent", "third"),
    { ...program.sum, args: { a: 2, b: 3 } },
    [program.shell("ls missing"), program.shell("echo both")],
    ...calls(project),
    "The folder is tidy.",
  ]);
  const id = transcripts().sort()[0].slice(-42, -6);
  git("checkout", "--quiet", "-b", "feature");
  await run(resume(id, "Now list it."), [program.shell("git status --short"), "It is listed."]);
  await run(fork(id, "Try another way."), [program.shell("echo forked"), ...[script].flat(), "It is forked."]);
  await model.close();

  const fixtures = path.join(projectRoot, "test/real-agents/transcripts", agentId);
  rmSync(fixtures, { recursive: true, force: true });
  for (const name of transcripts()) {
    const lines = readFileSync(path.join(folder, name), "utf8").trim().split("\n").map(shortened);
    write(path.join(fixtures, withMadeUpPaths(name, home)), withMadeUpPaths(`${lines.join("\n")}\n`, home));
  }
}

/** Leaves out the maker's own prompts and descriptions of the machine, which are most of a transcript. */
function shortened(line: string): string {
  const { type, timestamp, ordinal, payload } = JSON.parse(line);
  const isKept = /^(user|assistant|queue-operation|session_meta|turn_context|response_item|event_msg)$/.test(type);
  if (!isKept || payload?.role === "developer") return JSON.stringify({ timestamp, ordinal, type });
  return JSON.stringify(JSON.parse(line), (key, value) => {
    if (/^(base_instructions|usage|metadata|permission_profile|thread_settings|internal_.*)$/.test(key))
      return undefined;
    return typeof value === "string" && value.length > 300 ? `${value.slice(0, 21)}…` : value;
  });
}
