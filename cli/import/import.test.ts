// The transcripts are what the real programs wrote during `npm run real-agents -- DIR --transcripts`.
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { applyRetention } from "@/lib/engine/worker/retention";
import { forgetSettings } from "@/lib/host/settings";
import { getApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { listRecordedCalls } from "@/lib/services/apps/recorded-calls";
import { auditQuery, listEntries } from "@/lib/services/audit/entries";
import { deleteSession } from "@/lib/services/chats/sessions";
import { updateBuiltInPacks } from "@/lib/services/packs/built-in-packs";
import { listSuggestions } from "@/lib/services/suggestions/suggestions";
import { db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { useAgentRoutes } from "@/test/agent-routes";
import { chatWith, eventually, useSluice } from "@/test/chat";
import { connectApp } from "@/test/outside-agent";
import { importTranscripts } from "./import";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();
const fixtures = "test/real-agents/transcripts";
const dayMs = 86_400_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  forgetSettings();
});

/** An app, and a folder whose transcripts `run` imports into it. */
async function setUp(agent, app = {}) {
  const { appId, token, ask } = await connectApp(sluice, agentRoutes, app);
  const folder = mkdtempSync(path.join(sluice.home, "transcripts-"));
  vi.stubEnv("SLUICE_URL", agentRoutes.url);
  vi.stubEnv("SLUICE_TOKEN", token);
  const entries = async () => (await listEntries(sluice.owner, auditQuery.parse({ app: appId, kind: "call" }))).entries;
  return {
    ...{ appId, folder, ask, entries },
    write: (name, contents) => writeFileSync(path.join(folder, name), contents),
    copyFixtures: () => cpSync(path.join(fixtures, agent), folder, { recursive: true }),
    sessions: () => db().session.findMany({ where: { appId }, orderBy: { createdAt: "asc" } }),
    calls: async () => (await entries()).reverse().map(({ outcome, tool, text }) => `${outcome} ${tool} ${text ?? ""}`),
    async run(options = {}) {
      const printed = [];
      for (const name of ["log", "error"]) vi.spyOn(console, name).mockImplementation((text) => printed.push(text));
      await importTranscripts(agent, folder, { app: appId, ...options });
      return printed.join("\n").replaceAll(`${folder}/`, "");
    },
  };
}

/** The lines in which Claude Code runs each command, a second apart, from some days ago. */
function claudeLines(commands, { daysAgo = 3, output = "ok", sessionId = "one" } = {}) {
  const start = Date.now() - daysAgo * dayMs;
  const contents = commands.flatMap((command) => [
    ["assistant", [{ type: "tool_use", id: command, name: "Bash", input: { command } }]],
    ["user", [{ type: "tool_result", tool_use_id: command, content: output }]],
  ]);
  return [["user", "Go"], ...contents].map(([type, content], index) => {
    const timestamp = new Date(start + index * 1000).toISOString();
    return JSON.stringify({
      type,
      uuid: `${sessionId}-${index}`,
      sessionId,
      timestamp,
      cwd: "/p",
      message: { content },
    });
  });
}
const succeeded = (...commands) => commands.map((command) => `succeeded shell.bash ${command}`);

const draft = "/home/dev/project/draft.txt";
const inBoth = [
  ...succeeded("cat .env", "echo both", "ls", "git status --short", "echo forked"),
  ...[`succeeded filesystem.edit ${draft}`, `failed filesystem.edit ${draft}`, "failed shell.bash ls missing"],
];
const realCalls = {
  "claude-code": [
    ...inBoth,
    ...[`succeeded filesystem.write ${draft}`, `succeeded filesystem.read ${draft}`, "succeeded mcp_sample.get-sum "],
    ...["cancelled claude_code.WebFetch http://127.0.0.1:1/", "succeeded agent_spawn.agent Count files"],
  ],
  codex: [
    ...inBoth,
    ...succeeded("pwd", "sleep 4", "echo scripted"),
    `succeeded filesystem.edit ${draft}`,
    "succeeded mcp_sample.get_sum ",
    "succeeded codex.spawn_agent Count the files as a subagent.",
    'succeeded codex.exec await tools.exec_command({ cmd: "echo scripted", login: false });',
  ],
};

test.each(Object.keys(realCalls))("what %s really wrote is recorded once, redacted and marked", async (agent) => {
  const hooks = ["session_start", "tool_start", "tool_end", "stop", "session_end"].map((on) => ({
    ...{ id: on, on, action: { type: "log", message: "Fired" } },
  }));
  const app = await setUp(agent, { hooks, security: { redact_secrets: { enabled: false } } });
  app.copyFixtures();
  const sent = vi.spyOn(globalThis, "fetch");
  expect(await app.run()).toContain(`Imported ${realCalls[agent].length} calls from 3 transcripts.`);
  expect(JSON.stringify(sent.mock.calls)).toContain("API_TOKEN=[REDACTED]");
  expect(JSON.stringify(sent.mock.calls)).not.toContain("7Hq2Lx9");
  expect(await app.run()).toContain("Imported nothing.\n3 transcripts had nothing new.");
  expect((await app.calls()).sort()).toEqual(realCalls[agent].sort());

  const [first, subagent, fork] = await app.sessions();
  expect([first.name, subagent.parentId, fork.name]).toEqual(["Tidy up this folder.", first.id, "Try another way."]);
  expect((await app.entries()).every(({ imported }) => imported)).toBe(true);
  const log = await chatWith(first.id, app.appId, sluice).log();
  expect(log[1].data.facts).toMatchObject({ cwd: "/home/dev/project", project: "/home/dev/project", branch: "main" });
  const stops = log.filter(({ data }) => data.type === "stop").map(({ data }) => data.text);
  expect(stops).toEqual(["The folder is tidy.", "It is listed."]);

  const { calls } = await listRecordedCalls(sluice.owner, app.appId);
  expect(calls.find(({ params }) => params.command === "echo both").result.data.stdout.trim()).toBe("both");
  const gate = "{id: env, on: tool_start, condition: {type: path_matches, match: ['**/.env']}, action: {type: gate}}";
  const yaml = (await getApp(sluice.owner, app.appId)).yaml.replace("hooks:\n", `hooks:\n    - ${gate}\n`);
  const { callsReplayed, changes } = await backtest(sluice.owner, { appId: app.appId, yaml });
  expect(callsReplayed).toBe(realCalls[agent].length);
  expect(changes.map(({ params }) => params.command)).toEqual(["cat .env"]);
  expect(log.filter(({ type }) => type === "hooks.planned")).toEqual([]);
  expect(await verifyChain()).toMatchObject({ ok: true });
});

test("suggestions show what a pack would have caught among imported calls", async () => {
  await updateBuiltInPacks();
  const app = await setUp("claude-code");
  app.write("a.jsonl", claudeLines(["ls", "git reset --hard"], { daysAgo: 25 }).join("\n"));
  await app.run();
  const { suggestions } = await listSuggestions(sluice.owner, app.appId);
  expect(suggestions).toMatchObject([{ kind: "unguarded", evidence: { calls: [{ text: "git reset --hard" }] } }]);
});

test("an app that has the packs is shown what they would have caught among imported calls", async () => {
  await updateBuiltInPacks();
  const app = await setUp("claude-code", { runtime: { packs: [{ use: "sluice/git", except: ["stashes"] }] } });
  app.write("a.jsonl", claudeLines(["ls", "git reset --hard", "git stash drop"]).join("\n"));
  await app.run();
  const live = { session_id: "live", tool_name: "Bash", tool_input: { command: "git clean -fd" } };
  await app.ask("claude-code", { hook_event_name: "PreToolUse", ...live });
  const summary = "Of 3 imported calls, `sluice/git` would have refused 1.";
  expect(await listSuggestions(sluice.owner, app.appId)).toMatchObject({
    suggestions: [],
    caught: [{ pack: "sluice/git", evidence: { summary, calls: [{ text: "git reset --hard" }] } }],
  });
});

test("a deleted chat and its sub-agent's come back only with --restore-deleted", async () => {
  const app = await setUp("claude-code");
  app.copyFixtures();
  await app.run();
  const [first, , fork] = await app.sessions();
  await deleteSession(sluice.owner, first.id);
  await eventually(app.sessions).toEqual([fork]);
  expect(await app.run()).toContain("Left out 2 transcripts of chats that you deleted.");
  expect(await app.sessions()).toEqual([fork]);
  expect(await app.run({ restoreDeleted: true })).toContain("Imported 12 calls from 2 transcripts.");
  expect(await app.run()).toContain("3 transcripts had nothing new.");
});

test("deleting an imported session fires no `session_end` hook", async () => {
  const action = { type: "log", message: "Ended" };
  const app = await setUp("claude-code", { hooks: [{ id: "end", on: "session_end", max_fires: 5, action }] });
  app.write("a.jsonl", claudeLines(["ls"]).join("\n"));
  await app.run();
  await deleteSession(sluice.owner, (await app.sessions())[0].id);
  await eventually(app.sessions).toEqual([]);
  expect(await db().hookTally.count({ where: { appId: app.appId } })).toBe(0);
});

test("a transcript that is cut at any line and then grows gives what the whole one gives", async () => {
  const app = await setUp("claude-code");
  const lines = claudeLines(["a", "b"], { daysAgo: 0.001 });
  for (const [index, line] of [...lines.entries()].slice(1)) {
    app.write("a.jsonl", [...lines.slice(0, index), line.slice(0, 30)].join("\n"));
    expect(await app.run()).toContain(`a.jsonl:${index + 1}: Skipped this line. It is cut off.`);
  }
  app.write("a.jsonl", lines.join("\n"));
  expect(await app.run()).toContain("Imported 1 call from 1 transcript.");
  expect(await app.calls()).toEqual(succeeded("a", "b"));
  expect((await app.entries())[0]).toMatchObject({ at: JSON.parse(lines.at(-1)).timestamp, ms: 1000 });
});

test("a BOM, CRLF, blank lines and NUL characters change nothing, and each bad line is reported", async () => {
  const app = await setUp("claude-code");
  const lines = claudeLines(["a", "b", "c"], { output: "x\0y" }).slice(0, -1);
  const bad = ["not JSON", '{"type":"user","uuid":"u"}', '{"a":"\0"}'];
  app.write(
    "a.jsonl",
    `\ufeff${[...lines.slice(0, 3), "", `\0\0${lines[3]}`, ...bad, ...lines.slice(4)].join("\r\n")}`,
  );
  expect((await app.run()).split("\n")).toEqual([
    "a.jsonl:6: Skipped this line. It is not a JSON object.",
    "a.jsonl:7: Skipped this line. Its `timestamp` is missing, or is not a time.",
    "a.jsonl:8: Skipped this line. It has a NUL character.",
    "[1/1] a.jsonl: 3 calls",
    "Imported 3 calls from 1 transcript.",
    "3 lines could not be read.",
    expect.stringContaining(`/apps/${app.appId}/suggestions`),
  ]);
  expect(await app.calls()).toEqual([...succeeded("a", "b"), "cancelled shell.bash c"]);
});

test("an import that loses the server completes when it is run again", async () => {
  const app = await setUp("claude-code");
  app.write("a.jsonl", claudeLines(Array.from({ length: 210 }, (_, index) => `echo ${index}`)).join("\n"));
  const send = globalThis.fetch;
  const losing = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const response = await send(url, init);
    return init.body?.includes('"echo 0"') ? Promise.reject(new Error("Lost")) : response;
  });
  await expect(app.run()).rejects.toThrow("Run the same command again");
  losing.mockRestore();
  expect(await app.run()).toContain("Imported 11 calls");
  const [{ id }] = await app.sessions();
  expect(await db().event.count({ where: { streamId: id, type: "call.finished" } })).toBe(210);
});

test("a session that was recorded live is left out, and one that was imported can go on live", async () => {
  const app = await setUp("claude-code");
  const live = (session_id) =>
    app.ask("claude-code", {
      hook_event_name: "PreToolUse",
      session_id,
      tool_name: "Bash",
      tool_input: { command: "z" },
    });
  await live("one");
  app.write("a.jsonl", claudeLines(["a"]).join("\n"));
  app.write("b.jsonl", claudeLines(["b"], { sessionId: "two" }).join("\n"));
  expect(await app.run()).toContain("Left out 1 transcript of sessions that Sluice recorded live.");
  await live("two");
  expect((await app.entries()).map(({ text, imported }) => [text, imported])).toEqual([
    ["z", undefined],
    ["z", undefined],
    ["b", true],
  ]);
});

test("retention counts from the original times, and what it would erase is not imported", async () => {
  const app = await setUp("claude-code");
  app.write("a.jsonl", claudeLines(["old"], { daysAgo: 40 }).join("\n"));
  app.write("b.jsonl", claudeLines(["new"], { sessionId: "two" }).join("\n"));
  await app.run();
  vi.stubEnv("SLUICE_RETENTION_DAYS", "30");
  forgetSettings();
  await applyRetention();
  await eventually(app.calls).toEqual(succeeded("new"));
  expect(await app.run()).toContain("Left out 1 call from before the server's retention period.");
  expect(await app.calls()).toEqual(succeeded("new"));
  expect(await verifyChain()).toMatchObject({ ok: true });
});

test("Codex's compressed and older transcripts are read", async () => {
  const app = await setUp("codex");
  const timestamp = "2025-09-01T10:00:00.000Z";
  const shell = (call_id, command, exit_code) => [
    { type: "function_call", name: "shell", call_id, arguments: JSON.stringify({ command }) },
    { type: "function_call_output", call_id, output: JSON.stringify({ output: "", metadata: { exit_code } }) },
  ];
  const asText = (lines) => lines.map((line) => JSON.stringify(line)).join("\n");
  const meta = (id) => ({ timestamp, type: "session_meta", payload: { id, cwd: "/p" } });
  const items = (...payloads) => payloads.map((payload) => ({ timestamp, type: "response_item", payload }));
  const copied = items(...shell("b", ["git", "commit", "-m", "It's done"], 1));
  app.write(
    "bare.jsonl",
    asText([{ id: "bare", timestamp }, { record_type: "state" }, ...shell("a", ["bash", "-lc", "make"], 0)]),
  );
  app.write("parent.jsonl", asText([meta("parent"), ...copied]));
  app.write("the-fork.jsonl", asText([meta("fork"), meta("parent"), ...copied, ...items(...shell("c", ["pwd"], 0))]));
  // A Zstandard frame whose one block is stored as it is.
  const plain = Buffer.from(asText([meta("cold"), ...items(...shell("d", ["ls"], 0))]));
  const header = Buffer.from("28b52ffd0058000000", "hex");
  header.writeUIntLE((plain.length << 3) | 1, 6, 3);
  app.write("cold.jsonl.zst", Buffer.concat([header, plain]));
  await app.run();
  expect((await app.calls()).sort()).toEqual([
    "failed shell.bash git commit -m 'It'\\''s done'",
    ...succeeded("ls", "make", "pwd"),
  ]);
});

test("an agent with no reader, and a folder with another agent's transcripts, get a message that says so", async () => {
  await expect(importTranscripts("gemini", fixtures, { app: "any" })).rejects.toThrow(
    "Sluice can't read Gemini CLI's transcripts, only those of Claude Code and Codex.",
  );
  await expect(importTranscripts("codex", `${fixtures}/none`, { app: "any" })).rejects.toThrow("Found no transcript");
  const app = await setUp("codex");
  app.write("a.jsonl", claudeLines(["a"]).join("\n"));
  await expect(app.run()).rejects.toThrow("It keeps them in ~/.codex/sessions.");
});
