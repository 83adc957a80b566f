import { expect, test } from "vitest";
import { getApp, saveApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { startExample } from "@/lib/services/apps/examples";
import { openEntry } from "@/lib/services/audit/open-entry";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { updateBuiltInPacks } from "@/lib/services/packs/built-in-packs";
import { bash, calls, chatWith, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";
import { dismissSuggestion, listLatestSuggestions, listSuggestions, restoreSuggestion } from "./suggestions";

const sluice = useSluice();
const suggestionsOf = async (appId) => (await listSuggestions(sluice.owner, appId)).suggestions;

test("the forgetful clerk's misses bring a pipe, after which its ledger has each order once", async () => {
  const { owner } = sluice;
  const appId = "forgetful-clerk";
  async function takeOrders() {
    const chat = chatWith((await startExample(owner, appId)).sessionId, appId, sluice);
    await chat.say((await chat.session()).quickPrompts[0].message);
    return (await chat.file("ledger.txt")).match(/\d+/g).map(Number);
  }
  expect(await takeOrders()).toEqual([1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 15]);

  const [{ id, evidence, yaml }, ...others] = await suggestionsOf(appId);
  expect(others).toEqual([]);
  expect(evidence).toMatchObject({ count: 13, total: 15 });
  expect(evidence.calls.slice(0, 3).map(({ outcome }) => outcome)).toEqual(["missed", "missed", "followed"]);
  expect((await openEntry(owner, evidence.calls[0])).params.command).toMatch(/^echo order 14/);
  expect((await listLatestSuggestions(owner)).suggestions).toMatchObject([{ appId, id }]);

  await dismissSuggestion(owner, { appId, id });
  await takeOrders();
  expect(await listSuggestions(owner, appId)).toMatchObject({ suggestions: [], dismissed: [{ id }] });
  await restoreSuggestion(owner, { appId, id });
  expect(await suggestionsOf(appId)).toMatchObject([{ id, evidence: { count: 26, total: 30 } }]);

  expect(await backtest(owner, { appId, yaml })).toMatchObject({ changedCalls: 30 });
  expect((await getApp(owner, appId)).version).toBe(1);
  await saveApp(owner, { yaml });
  expect(await takeOrders()).toEqual(Array.from({ length: 15 }, (_, index) => index + 1));
  expect(await suggestionsOf(appId)).toEqual([]);
});

test("an outside agent that usually runs the tests is sent back only when it hasn't", async () => {
  await updateBuiltInPacks();
  const appId = await sluice.app({ agents: undefined });
  const send = (hook_event_name, more) =>
    answerClaudeCode(sluice.owner, appId, { session_id: "one", cwd: "/home/dev/shop", hook_event_name, ...more });
  let count = 0;
  async function turn(...commands) {
    await send("UserPromptSubmit", { prompt: "Fix it" });
    const edit = ["Edit", { file_path: "/home/dev/shop/a.ts", old_string: "a", new_string: `b${count}` }];
    for (const [tool_name, tool_input] of [edit, ...commands.map((command) => ["Bash", { command }])]) {
      const use = { tool_name, tool_input, tool_use_id: `use-${count++}` };
      await send("PreToolUse", use);
      await send("PostToolUse", { ...use, tool_response: { stdout: "ok" } });
    }
    return send("Stop", { stop_hook_active: false });
  }
  for (let index = 0; index < 11; index++) await turn("npm test");
  await turn("git reset --hard");

  const [check, pack] = await suggestionsOf(appId);
  expect(check).toMatchObject({ title: "Run `npm test` before finishing", evidence: { count: 11, total: 12 } });
  expect(pack).toMatchObject({ kind: "unguarded", evidence: { calls: [{ text: "git reset --hard" }] } });
  await saveApp(sluice.owner, { yaml: check.yaml });
  expect(await turn("ls")).toMatchObject({ decision: "block", reason: expect.stringContaining("npm test") });
  expect(await turn("npm test", "ls")).not.toHaveProperty("decision");
  await saveApp(sluice.owner, { yaml: (await suggestionsOf(appId))[0].yaml });
  expect(await suggestionsOf(appId)).toEqual([]);
});

test("questions that always get the same answer bring a rule, and are not asked once it is saved", async () => {
  const chat = await sluice.chat({ capabilities: { approve: ["workspace.write", "shell.bash"] } });
  const write = (index) => calls("WsWrite", { path: `notes/${index}.md`, content: "Hi" });
  const publish = (index) => bash(`npm publish --tag t${index}`);
  for (let index = 0; index < 15; index++) {
    sluice.model.script(index < 10 ? write(index) : publish(index), "Done.");
    await chat.say();
    await decideApproval(sluice.owner, (await chat.approval()).id, { decision: index < 10 ? "approve" : "deny" });
    await expect.poll(async () => (await chat.session()).status, { interval: 10, timeout: 20_000 }).toBe("idle");
  }
  expect(await suggestionsOf(chat.appId)).toMatchObject([
    { kind: "always_denied", title: "Block any `npm publish`" },
    { kind: "always_approved", evidence: { count: 10 } },
  ]);
  for (const _ of [1, 2]) await saveApp(sluice.owner, { yaml: (await suggestionsOf(chat.appId))[0].yaml });
  expect(await suggestionsOf(chat.appId)).toEqual([]);
  sluice.model.script(write(99), publish(99), "Done.");
  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.events("call.refused")).toContainEqual(expect.objectContaining({ refuser: "hook" }));
});
