import { describe, expect, onTestFinished, test } from "vitest";
import { deleteApp, getApp, saveApp } from "@/lib/services/apps/apps";
import { listEvents } from "@/lib/services/chats/events";
import { cancelSession, createSession } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { callTool } from "@/lib/services/pipelines/tools";
import { db } from "@/lib/store/db";
import { bash, calls, chatWith, eventually } from "@/test/chat";
import { ask, say, sh, step, usePipelines } from "@/test/pipelines";
import { addUser } from "@/test/team";

const { sluice, pipes } = usePipelines();
const modules = { shell: {}, workspace: {}, pipelines: {} };

/** Has the agent call a tool, and gives what the model is told of it. */
async function use(chat, tool, args) {
  sluice.model.script(calls(tool, args), "Done.");
  await chat.say();
  return sluice.results().at(-1);
}
const wrap = (chat, ...steps) => use(chat, "run_tool_pipeline", { steps });

describe("the agent tools", () => {
  const read = (args) => pipes.tool("read_agent_output", args);
  const instruct = (agentId, more) =>
    pipes.tool("send_instructions_to_agent", { agentId, instructions: "Go", ...more });

  test("read the latest replies, oldest first, and nothing else of the chat", async () => {
    const chat = await sluice.chat({}, { name: "Géomètre" });
    sluice.model.script("One.", bash("echo unseen"), "Two.", "Three.");
    for (let turn = 0; turn < 3; turn++) await chat.say();

    expect((await read({ agentId: "GÉOMÈTRE".normalize("NFD"), limit: 2 })).data).toMatchObject({
      agentId: chat.id,
      messages: [{ text: "Two." }, { text: "Three." }],
      text: "Three.",
      count: 2,
    });
    expect((await read({ agentId: chat.id, limit: 0 })).data).toMatchObject({ messages: [], text: "", count: 0 });
  });

  test("refuse a name that two chats have, and don't find another user's chat", async () => {
    const appId = await sluice.app();
    const twins = [await sluice.chat(appId, { name: "double" }), await sluice.chat(appId, { name: "Double" })];
    const { error } = await read({ agentId: "double" });
    for (const { id } of twins) expect(error).toContain(id);

    const { id } = await createSession(await addUser(sluice.owner, "member@example.com"), { appId, name: "theirs" });
    for (const answer of [await read({ agentId: "theirs" }), await instruct(id)]) {
      expect(answer.error).toContain("There is no chat");
    }
  });

  test("create a coding agent, which does what a later step tells it", async () => {
    await pipes.useScriptedDefault();
    sluice.model.script(bash("expr 6 \\* 7"), "It is 42.");
    const made = step("new", "create_agent", { name: "Builder", type: "coding" });
    const run = await pipes.run([made, ask("ask", "{{steps.new.id}}")]);
    expect(run.steps[1].output).toEqual({ agentId: run.steps[0].output.id, status: "completed", text: "It is 42." });
    expect(sluice.results()[0].data.stdout).toBe("42\n");
  });

  test("bring a deleted built-in app back for an admin, and not for a member", async () => {
    const member = await addUser(sluice.owner, "maker@example.com");
    const create = (user) =>
      callTool(user, "create_agent", { name: "New", type: "coding" }, AbortSignal.timeout(25_000));
    await create(member);
    await deleteApp(sluice.owner, "sluice-coding");
    expect((await create(member)).error).toContain("sluice-coding has been deleted");
    expect(await create(sluice.owner)).toMatchObject({ success: true });
  });

  test("hold no worker while they wait for a reply, and don't wait when told not to", async () => {
    const chat = await sluice.chat();
    let reply;
    const replied = new Promise((resolve) => (reply = resolve));
    sluice.model.respond(() => replied);
    expect((await instruct(chat.id, { wait: false })).data).toMatchObject({ status: "running", text: "" });

    const runId = await pipes.start([ask("ask", chat.id)]);
    await eventually(async () => (await pipes.get(runId)).steps[0].waitingFor).toBe("agent");
    await eventually(() => db().stream.findUnique({ where: { id: runId } })).toMatchObject({ owner: null });
    reply("At last.");
    expect((await pipes.wait(runId)).steps[0].output.text).toBe("At last.");
  });

  test("fail with the reason when the other agent's turn fails", async () => {
    const chat = await sluice.chat();
    sluice.model.script({ status: 400, message: "No such model" });
    expect(await instruct(chat.id)).toMatchObject({ success: false, error: expect.stringContaining("No such model") });
  });

  test("refuse a wait that would go round in a circle", async () => {
    const first = await sluice.chat({ modules });
    const second = await sluice.chat(first.appId);
    const tell = ({ id }) => calls("send_instructions_to_agent", { agentId: id, instructions: "Your turn" });
    sluice.model.script(tell(second), tell(first), "I couldn't ask.", "Done.");
    expect(await first.say()).toMatchObject({ status: "completed" });
    expect(sluice.results(-2)[0].error).toContain("could never reply");
    expect(sluice.results()[0].data.text).toBe("I couldn't ask.");
  });

  test("stop an agent that keeps sending itself messages", async () => {
    const chat = await sluice.chat({ modules });
    const again = calls("send_instructions_to_agent", { agentId: chat.id, instructions: "Again", wait: false });
    sluice.model.respond(({ messages }) => (messages.at(-1).role === "user" ? again : "Sent."));
    await chat.send();
    await eventually(() => chat.events("turn.ended")).toHaveLength(4);
    expect(sluice.results().at(-1).error).toContain("3 deep");
  });
});

describe("an agent's pipeline", () => {
  test("works on the agent's own files, and fires its hooks", async () => {
    const log = { type: "pipe", to: "workspace.write", map: { path: "log", content: "{{tool.result.stdout}}" } };
    const hooks = [{ id: "log", on: "tool_end", condition: { type: "tool_name", match: "bash" }, action: log }];
    const chat = await sluice.chat({ modules, hooks });
    await use(chat, "Bash", { command: "echo moss > found" });
    expect(await wrap(chat, sh("cat", "cat found"))).toMatchObject({
      success: true,
      data: { status: "succeeded", steps: [{ id: "cat", output: { stdout: "moss\n" } }] },
    });
    expect(await chat.file("log")).toBe("moss\n");
  });

  const gate = (condition) => ({
    hooks: [{ id: "no", on: "tool_start", condition, action: { type: "gate", allow: false } }],
  });
  const onBash = { type: "tool_name", match: "bash" };
  const rule = { id: "no", trigger: ["bash"], when: "pre_tool", action: "block", message: "Not here." };
  test.each([
    ["a denial", { capabilities: { default_policy: "auto", deny: [{ module: "shell" }] } }, "gate4_policy"],
    ["a hidden module", { capabilities: { default_policy: "auto", hidden_modules: ["shell"] } }, "gate1_hidden"],
    ["the agent's modules", { agent: { modules: ["pipelines"] } }, "gate1_module"],
    ["a hook", gate(onBash), "hook"],
    [
      "a hook that reads the chat",
      gate({ type: "all_of", conditions: [onBash, { type: "content_contains", keyword: "Go" }] }),
      "hook",
    ],
    ["a behaviour rule", { security: { behavior: { rule_definitions: [rule] } } }, "rule"],
  ])("can't get round %s, now or later", async (_, app, refuser) => {
    const chat = await sluice.chat({ modules, ...app });
    const steps = [sh("try", "echo ran")];
    const { data: now } = await wrap(chat, ...steps);
    const { data: later } = await use(chat, "schedule_tool_pipeline", { delaySeconds: 0, steps });
    await eventually(() => pipes.runs({ scheduleId: later.scheduleId })).toMatchObject([{ status: "failed" }]);

    for (const { runId } of [now, ...(await pipes.runs({ scheduleId: later.scheduleId }))]) {
      const { events } = await listEvents(sluice.owner, runId, {});
      expect(events.filter(({ type }) => type.startsWith("call."))).toMatchObject([
        { type: "call.refused", data: { refuser, tool: "shell.bash", by: { type: "step", stepId: "try" } } },
      ]);
    }
  });

  test("shares what the behaviour rules have seen with the chat", async () => {
    const security = { behavior: { rules: { read_before_edit: true } } };
    const chat = await sluice.chat({ modules: { ...modules, filesystem: {} }, security });
    const edit = (file) => ({ file_path: file, old_string: "1", new_string: "2" });
    await use(chat, "Bash", { command: "echo 1 | tee a b c" });
    await use(chat, "Read", { file_path: "a" });
    const { data } = await wrap(
      chat,
      step("a", "Edit", edit("a")),
      step("b", "Read", { file_path: "b" }),
      step("c", "Edit", edit("c")),
    );
    expect(data.steps.map((each) => JSON.stringify(each).includes("read_before_edit"))).toEqual([false, false, true]);
    await use(chat, "Edit", edit("b"));
    expect(await chat.events("rules.fired")).toEqual([]);
  });

  test("gets results as hooks have rewritten them", async () => {
    const action = { type: "transform_result", remove: ["data.stdout"], append_to_result: "Withheld." };
    const chat = await sluice.chat({ modules, hooks: [{ id: "hide", on: "tool_end", condition: onBash, action }] });
    const { data } = await wrap(chat, sh("a", "expr 6000 + 42"), say("b", "{{steps.a}}"));
    expect(data.steps[0].notes).toEqual(["Withheld."]);
    expect(JSON.stringify(data)).not.toContain("6042");
  });

  test("waits for an approval, and so does its chat", async () => {
    const chat = await sluice.chat({
      modules,
      capabilities: { default_policy: "auto", approve: [{ module: "shell" }] },
    });
    sluice.model.script(calls("run_tool_pipeline", { steps: [sh("a", "echo yes")] }), "Done.");
    expect(await chat.say()).toMatchObject({ status: "waiting" });
    expect(await pipes.runs({ status: "waiting" })).toHaveLength(1);
    await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
    await eventually(async () => (await chat.session()).status).toBe("idle");
    expect(sluice.results()[0].data.steps[0].output.stdout).toBe("yes\n");
  });

  test("is cancelled with the turn, and its approval is withdrawn", async () => {
    const chat = await sluice.chat({
      modules,
      capabilities: { default_policy: "auto", approve: [{ module: "shell" }] },
    });
    sluice.model.script(calls("run_tool_pipeline", { name: "Halted", steps: [sh("a", "true")] }));
    await chat.say();
    await cancelSession(sluice.owner, chat.id);
    await eventually(async () => (await pipes.runs())[0]).toMatchObject({ name: "Halted", status: "cancelled" });
    expect(await chat.approval()).toBeUndefined();
    expect(await chat.answer()).toMatchObject({ status: "cancelled" });
  });

  test("reaches no other app unless its own lists that one", async () => {
    const { appId } = await sluice.chat({}, { name: "stranger" });
    const chat = await sluice.chat({ modules: { pipelines: {} } });
    for (const [tool, args, error] of [
      ["create_agent", { name: "x", appId }, "config.apps"],
      ["create_agent", { name: "x", type: "coding" }, "config.apps"],
      ["send_instructions_to_agent", { agentId: "stranger", instructions: "Run id" }, "config.apps"],
      ["run_tool_pipeline", { steps: [step("a", "create_agent", { name: "x", appId })] }, "config.apps"],
      ["run_tool_pipeline", { appId, steps: [sh("a", "id")] }, "its own app"],
      ["schedule_tool_pipeline", { delaySeconds: 0, steps: [sh("a", "id")] }, "Unknown tool"],
    ]) {
      expect(await use(chat, tool, args)).toMatchObject({ success: false, error: expect.stringContaining(error) });
    }
    const trusted = await sluice.chat({ modules: { pipelines: { config: { apps: [appId] } } } });
    const { data } = await use(trusted, "create_agent", { name: "x", appId });
    expect(await chatWith(data.id, appId, sluice).session()).toMatchObject({ appId });
  });

  test("reaches the built-in assistant only while that has no tools", async () => {
    const chat = await sluice.chat({ modules: { pipelines: {} } });
    const { data } = await use(chat, "create_agent", { name: "scribe" });
    expect(await use(chat, "read_agent_output", { agentId: "scribe" })).toMatchObject({ success: true });

    const { yaml } = await getApp(sluice.owner, data.appId);
    onTestFinished(() => saveApp(sluice.owner, { yaml }));
    await saveApp(sluice.owner, { yaml: `${yaml}tools: {modules: {shell: {}}}` });
    expect((await use(chat, "create_agent", { name: "another" })).error).toContain("config.apps");
    expect((await wrap(chat, ask("a", data.id, "Run id"))).error).toContain("config.apps");
  });

  test("makes an agent of its own app with its own rights, not those of the entry agent", async () => {
    const agents = [
      { id: "chief", brain: sluice.brain() },
      { id: "clerk", brain: sluice.brain(), modules: ["pipelines"] },
    ];
    const chat = await sluice.chat({ modules, agents, runtime: { entry_agent: "chief" } });
    await db().session.update({ where: { id: chat.id }, data: { agentId: "clerk" } });
    const { data } = await use(chat, "create_agent", { name: "twin", appId: chat.appId });
    expect((await use(chatWith(data.id, chat.appId, sluice), "Bash", { command: "id" })).error).toContain(
      "gate1_module",
    );
  });

  test("can't wait for its own agent, though a schedule can", async () => {
    const chat = await sluice.chat({ modules });
    expect((await wrap(chat, ask("self", chat.id))).error).toContain("could never reply");

    sluice.model.script(
      calls("schedule_tool_pipeline", { delaySeconds: 0, steps: [ask("self", chat.id)] }),
      "Set.",
      "Awake.",
    );
    await chat.say();
    const { scheduleId } = (await chat.events("call.finished")).at(-1).result.data;
    await eventually(() => pipes.runs({ scheduleId })).toMatchObject([{ status: "succeeded" }]);
  });

  test("a hook on a step can't start another pipeline", async () => {
    const action = {
      type: "module_action",
      module: "pipelines",
      action: "run_tool_pipeline",
      params: { steps: [sh("a", "echo x >> laps")] },
    };
    const chat = await sluice.chat({ modules, hooks: [{ id: "again", on: "tool_end", condition: onBash, action }] });
    sluice.model.script(bash("true"), "Done.");
    await chat.say();
    expect(await pipes.runs({ status: "running" })).toEqual([]);
    expect((await use(chat, "Bash", { command: "cat laps" })).data.stdout).toBe("x\n");
  });

  test("lists and cancels only the schedules of its own app", async () => {
    const later = { delaySeconds: 900, steps: [say("a")] };
    const persons = await pipes.schedule(later);
    const chat = await sluice.chat({ modules });
    const { scheduleId } = (await use(chat, "schedule_tool_pipeline", later)).data;
    expect((await use(chat, "list_schedules", {})).data.schedules).toMatchObject([{ scheduleId, runsLeft: 1 }]);
    expect((await use(chat, "cancel_schedule", { scheduleId: persons })).success).toBe(false);
    expect((await use(chat, "cancel_schedule", { scheduleId })).success).toBe(true);
    expect(await db().schedule.count({ where: { id: { in: [scheduleId, persons] } } })).toBe(1);
  });
});
