import { expect, test } from "vitest";
import { getApp, saveApp } from "@/lib/services/apps/apps";
import { updateBuiltInPacks } from "@/lib/services/packs/built-in-packs";
import { bash, calls, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";
import { listEntries } from "./entries";
import { openEntry } from "./open-entry";
import { draftRuleFromCall, listRuleOptions } from "./rule-from-call";

const sluice = useSluice();
const entriesOf = async (filter) => (await listEntries(sluice.owner, { limit: 50, ...filter })).entries;

test("a rule from a chat's call counts the past calls that it catches, and acts only once it is saved", async () => {
  const note = { id: "note", on: "tool_end", action: { type: "pipe", to: "memory.remember", map: { content: "x" } } };
  const chat = await sluice.chat({ modules: { filesystem: {}, memory: {} }, hooks: [note] });
  const write = (path) => calls("filesystem.write", { path, content: "text" });
  sluice.model.script(write("notes.txt"), write("db/1.sql"), write("db/2.sql"), "Done.");
  await chat.say();

  const [entry] = await entriesOf({ session: chat.id, kind: "call", tool: "filesystem.write" });
  const options = await listRuleOptions(sluice.owner, entry, { effect: "block" });
  expect(options).toMatchObject({ calls: 3, default: "write:./db/2.sql" });
  expect(options.breadths.map(({ catches }) => catches)).toEqual([1, 2, 3]);
  const [ofHook] = await entriesOf({ session: chat.id, kind: "hook" });
  expect(await listRuleOptions(sluice.owner, ofHook, { effect: "block" })).toEqual(options);
  const { seq } = (await chat.log()).find(({ type, data }) => type === "call.finished" && data.by.type === "hook");
  const byHook = { streamId: chat.id, seq };
  await expect(draftRuleFromCall(sluice.owner, byHook, { effect: "block" })).rejects.toThrow("a call that hooks see");

  const { yaml, base } = await draftRuleFromCall(sluice.owner, entry, { effect: "block", breadth: "write:./db/**" });
  expect(await getApp(sluice.owner, chat.appId)).toMatchObject({ version: base.version, yaml: base.text });
  await saveApp(sluice.owner, { yaml });
  sluice.model.script(write("db/3.sql"), write("more.txt"), "Done.");
  await chat.say();
  expect(await chat.events("call.refused")).toMatchObject([{ source: "block-write-db", params: { path: "db/3.sql" } }]);
});

test("a call that waits for approval can be allowed from then on", async () => {
  const asking = { id: "careful", on: "tool_start", action: { type: "ask", reason: "Sure?" } };
  const chat = await sluice.chat({ modules: { shell: {} }, hooks: [asking] });
  const command = `echo '{{a}}' "*"\necho two`;
  sluice.model.script(bash(command));
  await chat.say();

  const { yaml } = await draftRuleFromCall(sluice.owner, (await chat.approval()).entry, { effect: "allow" });
  await saveApp(sluice.owner, { yaml });
  const next = await sluice.chat(chat.appId);
  sluice.model.script(bash(command), bash("echo other"));
  await next.say();
  expect(await next.approval()).toMatchObject({ params: { command: "echo other" } });
});

test("an outside agent's call gets an exception to the built-in pack that refused it", async () => {
  await updateBuiltInPacks();
  const appId = await sluice.app({ agents: undefined, runtime: { packs: ["sluice/git"] } });
  const decide = async (command) => {
    const event = {
      session_id: "s",
      hook_event_name: "PreToolUse",
      cwd: "/home/ada/shop",
      tool_use_id: crypto.randomUUID(),
    };
    const answer = await answerClaudeCode(sluice.owner, appId, {
      ...event,
      tool_name: "Bash",
      tool_input: { command },
    });
    return answer.hookSpecificOutput?.permissionDecision;
  };
  expect(await decide("git push --force origin main")).toBe("deny");

  const [entry] = await entriesOf({ app: appId, kind: "call" });
  const { yaml } = await draftRuleFromCall(sluice.owner, entry, { effect: "allow" });
  await saveApp(sluice.owner, { yaml });
  expect(await decide("git push --force origin main")).toBeUndefined();
  expect(await decide("git push --force origin master")).toBe("deny");

  expect(await decide("git push --force origin wip")).toBe("ask");
  const opened = await Promise.all(
    (await entriesOf({ app: appId, kind: "call" })).map((each) => openEntry(sluice.owner, each)),
  );
  expect(opened.map(({ wasStopped }) => wasStopped)).toEqual([true, true, false, true]);
});
