import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { applyRetention } from "@/lib/engine/worker/retention";
import { forgetSettings } from "@/lib/host/settings";
import { deleteApp } from "@/lib/services/apps/apps";
import { changeAuditSettings, eraseKeptEntries, listDeletedChats } from "@/lib/services/audit/deleted-chats";
import { auditQuery, listEntries } from "@/lib/services/audit/entries";
import { retryAction } from "@/lib/services/audit/failed-actions";
import { openEntry } from "@/lib/services/audit/open-entry";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { db } from "@/lib/store/db";
import { attachOnce } from "@/lib/store/inbox/attachments";
import { post } from "@/lib/store/log/streams";
import { verifyChain } from "@/lib/store/log/verify";
import { bash, calls, chatWith, eventually } from "@/test/chat";
import { ask, sh, usePipelines } from "@/test/pipelines";
import { addUser } from "@/test/team";
import { createSession, deleteSession, endSession } from "./sessions";

const { sluice, pipes } = usePipelines();

const capabilities = { approve: ["shell"] };
const shellHook = (on, command) => ({ id: on, on, action: { type: "shell", command } });
const eventsIn = (streamId) => db().event.count({ where: { streamId } });
const busyIn = async (appId) => {
  const ids = (await db().session.findMany({ where: { appId } })).map(({ id }) => id);
  return db().stream.count({ where: { id: { in: ids }, status: { not: "idle" } } });
};

test("a chat that is deleted while its session_end hook runs is erased", async () => {
  const chat = await sluice.chat({ hooks: [shellHook("session_end", "until [ -e go ]; do sleep 0.05; done")] });
  const { workdir } = await chat.session();
  await chat.say();
  await endSession(sluice.owner, chat.id);
  await eventually(() => chat.events("call.started")).toHaveLength(1);
  await deleteSession(sluice.owner, chat.id);
  await writeFile(`${workdir}/go`, "");

  await eventually(() => eventsIn(chat.id)).toBe(0);
  expect(existsSync(workdir)).toBe(false);
});

test("a chat that is deleted while its session_end hook waits for approval is erased, with the approval", async () => {
  const chat = await sluice.chat({ hooks: [shellHook("session_end", "true")], capabilities });
  await chat.say();
  await endSession(sluice.owner, chat.id);
  await eventually(chat.approval).toBeDefined();
  await deleteSession(sluice.owner, chat.id);

  expect(await chat.approval()).toBeUndefined();
  await eventually(() => eventsIn(chat.id)).toBe(0);
});

const entriesOf = async (query) => (await listEntries(sluice.owner, auditQuery.parse(query))).entries;
const deletedChats = async () => (await listDeletedChats(sluice.owner, { page: 1, limit: 9 })).chats;

async function chatOfMember(app) {
  const [appId, member] = [await sluice.app(app), await addUser(sluice.owner, `${crypto.randomUUID()}@example.com`)];
  const { id } = await createSession(member, { appId, name: "Clean up" });
  return { member, chat: chatWith(id, appId, { owner: member }) };
}

test("a member's deleted chat is out of their reach, and its entries stay until an admin erases them", async () => {
  const agents = ["lead", "helper"].map((id) => ({ id, brain: sluice.brain() }));
  const hooks = [
    { id: "no-rm", on: "tool_start", condition: { type: "command_matches", match: "rm" }, action: { type: "gate" } },
    shellHook("turn_end", "false"),
  ];
  const { member, chat } = await chatOfMember({ agents, hooks, modules: { agent_spawn: {}, shell: {} } });
  const { workdir } = await chat.session();
  sluice.model.script(calls("Agent", { prompt: "Go", specialist: "helper", wait: true }), bash("rm notes"));
  await chat.say();
  const file = async () => ({ name: "a.txt", content: Buffer.from("a") });
  await attachOnce(db(), { userId: member.id, streamId: chat.id, key: "a" }, file);
  const before = await entriesOf({ app: chat.appId, user: member.id });
  await deleteSession(member, chat.id);
  await eventually(deletedChats).toHaveLength(2);

  expect(existsSync(workdir)).toBe(false);
  expect(await db().attachment.count({ where: { streamId: chat.id } })).toBe(0);
  for (const reach of [chat.session, chat.log, chat.send, () => deleteSession(member, chat.id)])
    await expect(reach()).rejects.toMatchObject({ code: "not_found" });
  const after = await entriesOf({ app: chat.appId, user: member.id });
  expect(after).toEqual(expect.arrayContaining(before.map((row) => ({ ...row, isDeleted: true }))));
  expect(after.filter(({ kind }) => kind === "change")).toHaveLength(2);
  const withOutcome = (outcome) => after.find((row) => row.outcome === outcome);
  expect(await openEntry(sluice.owner, withOutcome("refused"))).toMatchObject({ params: { command: "rm notes" } });
  await expect(retryAction(member, withOutcome("failed"))).rejects.toThrow("Its chat has been deleted.");

  // A queued message can still fail after its chat has gone. That is recorded, and starts no work.
  const late = { actionId: "a", momentId: "m", hookId: "tell", deliveryId: "d", provider: "p", title: "", error: "No" };
  await db().$transaction((tx) => post(tx, chat.id, { type: "delivery.ended", data: late }));
  await eventually(() => db().stream.findUnique({ where: { id: chat.id } })).toMatchObject({ status: "idle" });

  await eraseKeptEntries(sluice.owner, chat.id);
  expect(await entriesOf({ app: chat.appId, user: member.id })).toEqual([]);
  expect(await entriesOf({ user: sluice.owner.id, search: chat.id })).toHaveLength(1);
  expect(await deletedChats()).toEqual([]);
  expect(await verifyChain()).toMatchObject({ ok: true });
});

test("retention erases kept entries, and with the setting off a member's delete erases them at once", async () => {
  const [kept, erased] = [await chatOfMember(), await chatOfMember()];
  await deleteSession(kept.member, kept.chat.id);
  for (const keepDeletedChats of [false, false]) await changeAuditSettings(sluice.owner, { keepDeletedChats });
  expect(await entriesOf({ search: "keepDeletedChats" })).toMatchObject([
    { user: sluice.owner.email, text: 'turned off the setting "Keep the entries of deleted chats"' },
  ]);
  await deleteSession(erased.member, erased.chat.id);
  await eventually(() => eventsIn(erased.chat.id)).toBe(0);
  await eventually(deletedChats).toMatchObject([{ id: kept.chat.id, name: "Clean up", user: kept.member.email }]);

  vi.stubEnv("SLUICE_RETENTION_DAYS", "30");
  forgetSettings();
  onTestFinished(() => {
    vi.stubEnv("SLUICE_RETENTION_DAYS", "");
    forgetSettings();
  });
  await applyRetention();
  expect(await deletedChats()).toHaveLength(1);
  await db().deletedChat.updateMany({ data: { deletedAt: new Date(Date.now() - 31 * 86_400_000) } });
  await applyRetention();
  expect(await eventsIn(kept.chat.id)).toBe(0);
});

test("deleting an app withdraws its approvals and queued messages, and saving it again resumes none", async () => {
  const app = { capabilities, hooks: [shellHook("turn_end", "true")] };
  const chat = await sluice.chat(app);
  sluice.model.script(bash("touch ran"));
  await chat.say();
  await chat.send("Queued");
  const { id } = await chat.approval();

  await sluice.restart(async () => {
    await deleteApp(sluice.owner, chat.appId);
    await expect(decideApproval(sluice.owner, id, { decision: "approve" })).rejects.toMatchObject({
      code: "not_found",
    });
    await expect(chat.send()).rejects.toThrow("has been deleted");
    await sluice.app({ id: chat.appId });
  });
  await eventually(() => chat.events("turn.ended")).toMatchObject([{ status: "cancelled" }, { status: "cancelled" }]);
  expect(await chat.events("call.started")).toEqual([]);
  expect(await chat.approval()).toBeUndefined();

  expect(await chat.say("Back")).toMatchObject({ status: "completed" });
  expect(JSON.stringify(sluice.model.requests)).not.toContain("Queued");
});

test("deleting an app stops its sub-agents, and the commands of its hooks are recorded as failed", async () => {
  const agents = ["lead", "helper"].map((id) => ({ id, brain: sluice.brain() }));
  const hooks = [shellHook("turn_end", "touch late"), shellHook("session_end", "touch late")];
  const chat = await sluice.chat({ agents, hooks, modules: { agent_spawn: {}, shell: {} } });
  const { workdir } = await chat.session();
  sluice.model.script(
    calls("Agent", { prompt: "Go", specialist: "helper", wait: true }),
    bash("touch begun; sleep 60"),
  );
  await chat.send();
  await eventually(() => existsSync(`${workdir}/begun`)).toBe(true);

  await deleteApp(sluice.owner, chat.appId);
  await endSession(sluice.owner, chat.id);
  await eventually(() => busyIn(chat.appId)).toBe(0);
  const refused = { failure: { message: expect.stringContaining("app has been deleted") } };
  expect(await chat.events("action.finished")).toMatchObject([refused, refused]);
  expect(existsSync(`${workdir}/late`)).toBe(false);
});

test("deleting an app stops its runs, and no step can message its chats", async () => {
  const chat = await sluice.chat({ capabilities });
  const runId = await pipes.start([sh("a", "true")], { appId: chat.appId });
  await eventually(() => pipes.get(runId)).toMatchObject({ status: "waiting" });

  await deleteApp(sluice.owner, chat.appId);
  expect(await db().approval.count({ where: { streamId: runId } })).toBe(0);
  await eventually(() => pipes.get(runId)).toMatchObject({ status: "cancelled", error: "The app has been deleted." });
  expect(await pipes.run([ask("a", chat.id)])).toMatchObject({ error: expect.stringContaining("has been deleted") });
});
