// The files in events/ are what the real programs sent during `npm run real-agents -- DIR --record`.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { requireAgent } from "@/lib/core/agents/agents";
import { translateCall } from "@/lib/core/agents/arguments";
import { readEvent, senderOf } from "@/lib/core/agents/read-event";
import { requestOf } from "@/lib/core/agents/request";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { covers } from "@/lib/core/rules/capability-gates";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import { programs } from "./programs";

const agents = Object.keys(programs).map(requireAgent);

function recordingOf(agent) {
  const lines = readFileSync(new URL(`events/${agent.id}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const [{ version }, ...bodies] = lines.map((line) => JSON.parse(line));
  const events = bodies.map((body) => ({ ...readEvent(agent, body, "/app"), body }));
  const calls = events
    .filter(({ type }) => type === "call")
    .map((call) => ({ ...call, ...translateCall(agent, call) }));
  const endOf = (command) => events.find(({ type, args }) => type === "result" && args.command === command);
  return { version, events, calls, endOf };
}

describe.each(agents)("the events that $name really sent", (agent) => {
  const { version, events, calls, endOf } = recordingOf(agent);

  test("are whole, of one session, and known as its own at any agent's address", () => {
    expect(events.filter(({ type, problem }) => !type || problem)).toEqual([]);
    expect(new Set(events.map(({ sessionId, facts }) => `${sessionId} ${facts.cwd}`)).size).toBe(1);
    expect(events[0]).toMatchObject({ type: "prompt", facts: { cwd: "/home/dev/project" } });
    expect(events.map(({ type }) => type)).toContain("stop");
    const senders = agents.flatMap((expected) => events.map(({ body }) => senderOf(body, expected).id));
    expect([...new Set(senders)]).toEqual([agent.id]);
  });

  test("meet the hooks on commands, files and MCP tools", () => {
    const named = (name) => calls.filter(({ tool }) => matchesTool([name], tool));
    const files = (name) => named(name).flatMap((call) => meaningOf(call, call.facts).paths.map(({ path }) => path));
    expect(named("shell.bash").map(({ params }) => params.command)).toContain("touch gated");
    expect(files("filesystem.write")).toContain("/home/dev/project/locked.txt");
    expect(files("filesystem.edit")).toContain("/home/dev/project/draft.txt");
    expect(named("mcp_sample.get-sum").map(({ params }) => params)).toEqual([{ a: 40_000, b: 7013 }]);
    expect(calls.filter(({ tool }) => covers({ module: "mcp_sample", actions: ["get-sum"] }, tool))).toHaveLength(1);
  });

  test("give a command's own output in `stdout`, and show that one failed", () => {
    const { ending, result } = requestOf(agent, endOf("expr 4000 + 242"));
    expect([ending, result.data.stdout.trim()]).toEqual(["succeeded", "4242"]);
    // Codex's events have no exit code.
    expect(requestOf(agent, endOf("ls missing")).ending).toBe(agent.id === "codex" ? "succeeded" : "failed");
  });

  test("are of the version that the manual names", () => {
    expect(readFileSync("docs/connect.md", "utf8")).toMatch(new RegExp(`${agent.name} +\\| ${version} `));
  });
});

test.each([
  ["gemini", /"<untrusted_context>\\nOutput: new\\nExit Code: 2\\nProcess Group PGID: \d+\\n<\/untrusted_context>"/],
  ["copilot", /"new<shellId: \d+ completed with exit code 2>"/],
])("a rewritten result keeps what %s adds for its model", (id, kept) => {
  const agent = requireAgent(id);
  const { body } = recordingOf(agent).endOf("ls missing");
  expect(JSON.stringify(agent.write(body, { output: "new" }))).toMatch(kept);
});
