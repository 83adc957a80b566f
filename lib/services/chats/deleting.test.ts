import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { deleteApp } from "@/lib/services/apps/apps";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { db } from "@/lib/store/db";
import { bash, calls, eventually } from "@/test/chat";
import { ask, sh, usePipelines } from "@/test/pipelines";
import { deleteSession, endSession } from "./sessions";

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
