import { expect, test } from "vitest";
import { cancelSession, deleteSession } from "@/lib/services/chats/sessions";
import { decideApproval, listApprovals } from "@/lib/services/inbox/approvals";
import { db } from "@/lib/store/db";
import { bash, calls, chatWith, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();

const team = ({ helper, lead, ...more } = {}) => ({
  modules: { agent_spawn: {}, shell: {}, workspace: {} },
  agents: [
    { id: "lead", brain: sluice.brain(), system_prompt: "Lead.", ...lead },
    { id: "helper", brain: sluice.brain(), system_prompt: "Help.", specialty: "Counting", ...helper },
  ],
  ...more,
});
const spawn = (more) => calls("Agent", { prompt: "Count", specialist: "helper", ...more });
const note = (on, content) => ({
  id: on,
  on,
  action: { type: "pipe", to: "workspace.write", map: { path: "seen", content }, extra: { append: true } },
});

/** Answers each agent from a script of its own, since they ask in no fixed order. */
function scripts(byPrompt) {
  sluice.model.respond(({ messages }) => byPrompt[messages[0].content.slice(0, 4)]?.shift() ?? "Done.");
}
const lastResult = async (chat) =>
  (await chat.events("call.finished")).findLast(({ by }) => by.type === "agent").result;
const childOf = async (chat) =>
  chatWith((await db().session.findFirstOrThrow({ where: { parentId: chat.id } })).id, chat.appId, sluice);

test("a parent waits for its child, which sees none of its chat, and both events fire", async () => {
  const hooks = [
    note("agent_spawn", "{{tool.params.specialist}}: {{tool.params.task}}, "),
    note("agent_complete", "{{tool.result.summary}}"),
  ];
  const chat = await sluice.chat(team({ hooks }));
  sluice.model.script(spawn({ wait: true, system_prompt: "In words." }), "Three");

  expect(await chat.say("A private remark")).toMatchObject({ status: "completed", toolCallsCount: 1 });
  expect(sluice.sent(0)[0].content).toContain("- helper: Counting");
  expect(sluice.sent(1)).toMatchObject([
    { content: expect.stringMatching(/^Help\.\n\nIn words\./) },
    { content: "Count" },
  ]);
  expect(sluice.results()[0].data).toMatchObject({ status: "completed", summary: "Three" });
  expect(await chat.file("seen")).toBe("helper: Count, Three");
});

test("a child's approval reaches the user, and the waiting parent holds no worker and survives a restart", async () => {
  const chat = await sluice.chat(team({ capabilities: { grant: ["agent_spawn"], approve: ["shell"] } }));
  sluice.model.script(spawn({ wait: true }), bash("echo approved"), "It ran.");
  await chat.send();
  const pending = async () => (await listApprovals(sluice.owner, { page: 1, limit: 9 })).approvals;
  await eventually(pending).toHaveLength(1);
  await eventually(() => db().stream.count({ where: { owner: { not: null } } })).toBe(0);

  await sluice.restart();
  await decideApproval(sluice.owner, (await pending())[0].id, { decision: "approve" });
  await chat.answer();
  expect((await lastResult(chat)).data.summary).toBe("It ran.");
  expect(await db().session.count({ where: { parentId: chat.id } })).toBe(1);
});

test("a child has only its own agent's rights, and a denied tool stays denied", async () => {
  const capabilities = { default_policy: "auto", deny: ["shell.bash"] };
  const chat = await sluice.chat(team({ capabilities, helper: { modules: ["shell"] } }));
  sluice.model.script(spawn({ wait: true }), bash("true"), calls("WsWrite", { path: "a", content: "" }));
  await chat.say();
  expect(await (await childOf(chat)).events("call.refused")).toMatchObject([
    { refuser: "gate4_policy" },
    { refuser: "gate1_module" },
  ]);
});

test("an agent starts only those that it delegates to", async () => {
  const chat = await sluice.chat(team({ runtime: { entry_agent: "helper" }, helper: { delegate_to: ["helper"] } }));
  sluice.model.script(spawn({ specialist: "lead" }));
  await chat.say();
  expect(sluice.results()[0].error).toBe("You can't start an agent named lead. The choices are: helper.");
});

test("a child that is left running can be asked about and cancelled in a later turn", async () => {
  const chat = await sluice.chat(team());
  scripts({ Lead: [spawn()], Help: [bash("sleep 30")] });
  await chat.say();
  const { agent_id, status } = (await lastResult(chat)).data;
  expect(status).toBe("running");

  scripts({
    Lead: [calls("Agent", { agent_id, cancel: true }), calls("Agent", { list_agents: true })],
    Help: [bash("sleep 30")],
  });
  await chat.say();
  expect((await lastResult(chat)).data.agents).toMatchObject([{ agent_id, status: "cancelled" }]);
});

test("agent_complete fires for a child that ends after its parent's turn", async () => {
  const chat = await sluice.chat(team({ hooks: [note("agent_complete", "{{tool.result.status}}")] }));
  scripts({ Lead: [spawn()], Help: [bash("sleep 0.5")] });
  await chat.say();
  await eventually(() => chat.file("seen").catch(() => "")).toBe("completed");
  await eventually(chat.session).toMatchObject({ status: "idle" });
});

test("Stop reaches the child, and deleting the parent deletes it", async () => {
  const chat = await sluice.chat(team());
  sluice.model.script(spawn({ wait: true }), { hang: true });
  await chat.send();
  await eventually(() => sluice.model.requests).toHaveLength(2);
  await cancelSession(sluice.owner, chat.id);

  expect(await chat.answer()).toMatchObject({ status: "cancelled" });
  const child = await childOf(chat);
  await eventually(() => child.events("turn.ended")).toMatchObject([{ status: "cancelled" }]);
  await deleteSession(sluice.owner, chat.id);
  await eventually(() => db().session.count({ where: { appId: chat.appId } })).toBe(0);
});

test("a pipe reaches agent_spawn.spawn", async () => {
  const action = {
    type: "pipe",
    to: "agent_spawn.spawn",
    map: { task: "Review {{tool.result.stdout}}" },
    extra: { agent: "helper", wait: true },
  };
  const chat = await sluice.chat(team({ lead: { hooks: [{ id: "review", on: "tool_end", action }] } }));
  sluice.model.script(bash("printf draft"));
  expect(await chat.say()).toMatchObject({ status: "completed", toolCallsCount: 1 });
  expect(sluice.sent(1).at(-1).content).toBe("Review draft");
});
