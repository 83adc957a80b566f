import { beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { toolsOf } from "@/lib/core/catalog/toolbox";
import { runTest } from "@/lib/core/simulation/run-test";
import { getApp } from "@/lib/services/apps/apps";
import { backtest } from "@/lib/services/apps/backtest";
import { traceOf } from "@/lib/services/chats/trace";
import { decideApproval, listApprovals } from "@/lib/services/inbox/approvals";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { bash, eventually, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";
import { addUser } from "@/test/team";

const sluice = useSluice();
let member;
beforeAll(async () => {
  member = await addUser(sluice.owner, "member@example.com");
});

const ask = (more = {}, id = "look") => ({
  id,
  on: "tool_start",
  condition: { type: "command_matches", match: "echo deploy" },
  action: { type: "ask", reason: "Check {{tool.params.command}}.", ...more },
});
const waitingFor = async (user, appId) =>
  (await listApprovals(user, { page: 1, limit: 50 })).approvals.filter((approval) => approval.appId === appId);
async function answer(user, appId, decision = "approve", reason = undefined) {
  await eventually(() => waitingFor(user, appId)).toHaveLength(1);
  await decideApproval(user, (await waitingFor(user, appId))[0].id, { decision, reason });
}

async function chatThatDeploys(hooks) {
  const chat = await sluice.chat({ hooks });
  sluice.model.script(bash("echo fine"), bash("echo deploy"), "Done.");
  await chat.say();
  return chat;
}

test("ask holds only the calls that match, across a restart, and shows the final arguments", async () => {
  const rewrite = {
    id: "late",
    on: "tool_start",
    priority: 200,
    action: { type: "transform_params", set: { timeout: 9 } },
  };
  const chat = await chatThatDeploys([ask(), rewrite]);
  expect(await chat.approval()).toMatchObject({ reason: "Check echo deploy.", params: { timeout: 9 } });

  await sluice.restart();
  await answer(sluice.owner, chat.appId);
  expect(await chat.answer()).toMatchObject({ status: "completed" });
  expect(sluice.results().map(({ data }) => data.stdout)).toEqual(["fine\n", "deploy\n"]);
});

test.each([1, 200])("a gate with priority %i outranks ask, and no one is asked", async (priority) => {
  const chat = await chatThatDeploys([ask(), { ...ask({}, "no"), priority, action: { type: "gate" } }]);
  expect(await chat.events("call.refused")).toMatchObject([{ source: "no" }]);
  expect(await chat.events("approval.requested")).toEqual([]);
});

test("each group of approvers that hooks name must approve, and no one else can", async () => {
  const chat = await chatThatDeploys([ask({ approvers: member.email }), ask({ approvers: "admins" }, "second")]);
  const [{ approvalId }] = await chat.events("approval.requested");
  await expect(decideApproval(sluice.owner, approvalId, { decision: "approve" })).rejects.toMatchObject({
    code: "forbidden",
  });

  await answer(member, chat.appId);
  await answer(sluice.owner, chat.appId, "deny", "Not today");
  await eventually(() => chat.events("call.refused")).toMatchObject([{ reason: expect.stringContaining("Not today") }]);
});

test("in watch mode it asks no one, and a backtest shows what enforcing it would change", async () => {
  const chat = await chatThatDeploys([{ ...ask(), mode: "watch" }]);
  const { seq } = (await chat.log()).find(({ data }) => data.watched);
  expect((await traceOf(sluice.owner, chat.id, seq)).hooks[0].reason).toContain("would have asked for approval");

  const file = parse((await getApp(sluice.owner, chat.appId)).yaml);
  file.runtime.hooks = [ask({ approvers: "admins" })];
  const { changes } = await backtest(sluice.owner, { appId: chat.appId, yaml: stringify(file) });
  expect(changes).toMatchObject([{ kind: "asks", hookId: "look", after: { approvers: ["admins"] } }]);
});

test("a test can expect who is asked", async () => {
  const tests = ["admins", ["a@example.com"]].map((approvers) => ({
    ...{ name: "Deploy", tool: "Bash", params: { command: "echo deploy" } },
    expect: { outcome: "asks", approvers },
  }));
  const { app } = await loadApp(await sluice.app({ hooks: [ask({ approvers: "admins" })], dev: { tests } }));
  expect(app.dev.tests.map((each) => runTest(app, toolsOf(app), each))).toEqual([
    [],
    ["Expected that it asks a@example.com, but it asks an admin."],
  ]);
});

/** A member's outside agent. `attempt` gives the decision and the reason that it is answered with. */
async function outsideAgent(file) {
  const appId = await sluice.app(file);
  let count = 0;
  const send = (event) => answerClaudeCode(member, appId, { session_id: "s", ...event });
  async function attempt(command = "echo deploy") {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `use-${count++}` };
    const { hookSpecificOutput: told } = await send({ hook_event_name: "PreToolUse", ...call });
    return [told?.permissionDecision, told?.permissionDecisionReason];
  }
  return { appId, send, attempt };
}
const waits = ["deny", expect.stringMatching(/approval by an admin.*\/inbox/)];
const runs = [undefined, undefined];

test("an outside agent asks its own user", async () => {
  const { appId, attempt } = await outsideAgent({ hooks: [ask()] });
  expect(await attempt()).toEqual(["ask", "Check echo deploy."]);
  expect(await waitingFor(member, appId)).toEqual([]);
});

test("with approvers, an outside agent's call is refused until one approval lets that call through once", async () => {
  const { appId, attempt, send } = await outsideAgent({ hooks: [ask({ approvers: "admins" })] });
  expect([await attempt(), await attempt()]).toEqual([waits, waits]);
  expect(await waitingFor(member, appId)).toEqual([]);
  await answer(sluice.owner, appId);
  await sluice.restart();

  expect(await attempt("echo deploy everything")).toEqual(waits);
  await answer(sluice.owner, appId, "deny", "Too much");
  expect(await attempt("echo deploy everything")).toEqual(["deny", "An approver denied this call: Too much"]);
  expect(await Promise.all([attempt(), attempt()])).toEqual(expect.arrayContaining([runs, waits]));

  await send({ hook_event_name: "SessionEnd" });
  await eventually(() => waitingFor(sluice.owner, appId)).toEqual([]);
});

test("an outside agent's request expires, and its next attempt asks again", async () => {
  const capabilities = { approval_timeout: 0.3 };
  const { appId, attempt } = await outsideAgent({ hooks: [ask({ approvers: "admins" })], capabilities });
  await attempt();
  const { id: streamId } = await db().session.findFirst({ where: { appId } });
  const count = (type) => db().event.count({ where: { streamId, type } });
  await eventually(() => count("approval.decided")).toBe(1);
  expect([await attempt(), await count("approval.requested")]).toEqual([waits, 2]);
});
