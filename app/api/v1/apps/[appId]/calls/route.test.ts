import { expect, test } from "vitest";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { useAgentRoutes } from "@/test/agent-routes";
import { eventually, useSluice } from "@/test/chat";
import { connectApp } from "@/test/outside-agent";

const sluice = useSluice();
const agentRoutes = useAgentRoutes();

const hook = (id, on, match, action) => ({ id, on, condition: { type: "tool_name", match }, action });
const hooks = [
  hook("no-refunds", "tool_start", "refund", { type: "gate", reason: "Refunds are manual." }),
  hook("review", "tool_start", "send_email", { type: "ask", reason: "Read it first." }),
  hook("draft", "tool_start", "Read", { type: "transform_params", set: { path: "{{tool.params.path}}.draft" } }),
  hook("hide", "tool_end", "Read", { type: "transform_result", redact: ["key-\\d+"], append_to_result: "Checked." }),
];
const connect = () => connectApp(sluice, agentRoutes, { hooks });
const call = (callId, tool, params = {}) => ({ sessionId: "one", callId, tool, params });

test("a call and its result that are posted again, or at once, fire their hooks once", async () => {
  const { ask, chat } = await connect();
  const thrice = async (route, body) => [
    ...(await Promise.all([ask(route, body), ask(route, body)])),
    await ask(route, body),
  ];
  const read = call("1", "Read", { file_path: "a.txt" });
  const runs = { decision: "run", params: { file_path: "a.txt.draft" }, reason: null, notes: [] };
  expect(await thrice("calls", read)).toEqual([runs, runs, runs]);
  const checked = { result: { text: "[REDACTED]" }, error: null, notes: ["Checked."] };
  const result = { sessionId: "one", callId: "1", result: { text: "key-1" } };
  expect(await thrice("calls/result", result)).toEqual([checked, checked, checked]);
  expect(await ask("calls", read)).toEqual(runs);

  const { events, log } = await chat();
  expect(await events("action.finished")).toMatchObject([{ hookId: "draft" }, { hookId: "hide" }]);
  expect(await events("call.started")).toHaveLength(1);
  expect(JSON.stringify(await log())).not.toContain("key-1");
});

test.each([
  ["approve", { decision: "run", reason: null }],
  ["deny", { decision: "refuse", reason: expect.stringContaining("denied") }],
])("a call waits across a restart until a person answers %s", async (decision, outcome) => {
  const { ask, chat, send } = await connect();
  const email = call("1", "send_email", { to: "a@example.com" });
  const waits = { decision: "wait", params: email.params, reason: expect.stringContaining("Read it first.") };
  expect(await ask("calls", email)).toMatchObject(waits);
  await sluice.restart();
  expect(await ask("calls", email)).toMatchObject(waits);
  expect((await send("calls/result", { sessionId: "one", callId: "1", result: 1 })).status).toBe(409);

  const { approval, events } = await chat();
  await decideApproval(sluice.owner, (await approval()).id, { decision });
  await eventually(() => ask("calls", email)).toMatchObject(outcome);
  expect(await events("approval.requested")).toHaveLength(1);
});

test("a refusal has its reason, an error is redacted, and big integers keep their digits", async () => {
  const { ask, send } = await connect();
  expect(await ask("calls", call("1", "refund"))).toMatchObject({ decision: "refuse", reason: "Refunds are manual." });
  await ask("calls", call("2", "Read", { path: "a" }));
  expect(await ask("calls/result", { sessionId: "one", callId: "2", error: "Bad key-1" })).toMatchObject({
    result: null,
    error: "Bad [REDACTED]",
  });
  const big = '{"sessionId":"one","callId":"3","tool":"Read","params":{"path":"a","id":9007199254740993}}';
  expect(await (await send("calls", big)).text()).toContain('"id":9007199254740993');
});

test("a callId that is reused, unknown or missing is an error", async () => {
  const { ask, send } = await connect();
  await ask("calls", call("1", "search", { a: 1, b: 2 }));
  const statusOf = async (route, body) => (await send(route, body)).status;
  expect(await statusOf("calls", call("1", "search", { b: 2, a: 1 }))).toBe(200);
  expect(await statusOf("calls", call("1", "search", { a: 3 }))).toBe(409);
  expect(await statusOf("calls/result", { sessionId: "one", callId: "2", result: null })).toBe(404);
  expect(await statusOf("calls/result", { sessionId: "one", callId: "1" })).toBe(422);
  expect(await statusOf("calls", call(undefined, "search"))).toBe(422);
});
