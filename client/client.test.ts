import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Agent, tool as agentsTool, OpenAIChatCompletionsModel, run, setTracingDisabled } from "@openai/agents";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { decideApproval, listApprovals } from "@/lib/services/inbox/approvals";
import { useAgentRoutes } from "@/test/agent-routes";
import { calls, eventually, useSluice } from "@/test/chat";
import { startModelServer } from "@/test/model-server";
import { connectApp } from "@/test/outside-agent";
import { startWebServer } from "@/test/web-server";
import { Sluice } from "./index";

setTracingDisabled(true);
const server = useSluice();
const routes = useAgentRoutes();

const manual = readFileSync("docs/own-agent.md", "utf8");
const exampleIn = (language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0];
const { hooks } = parse(exampleIn("yaml")).runtime;
const note = {
  on: "tool_end",
  condition: { type: "tool_name", match: "lookup" },
  action: { type: "transform_result", append_to_result: "Checked." },
};
const card = "4242424242424242";

async function connect(options = {}) {
  const app = await connectApp(server, routes, { hooks: [...hooks, note] });
  return { ...app, sluice: new Sluice({ appId: app.appId, token: app.token, url: routes.url, ...options }) };
}

async function answerApproval({ appId }, decision) {
  const pending = () => listApprovals(server.owner, { page: 1, limit: 200 });
  const find = async () => (await pending()).approvals.find((each) => each.appId === appId);
  await eventually(find).toBeDefined();
  await decideApproval(server.owner, (await find()).id, { decision });
}

/** Each has a model make one call in a real run of its SDK, and gives what the model is then told. */
const sdks = {
  async "the Vercel AI SDK"(sluice, name, args, execute) {
    const replies = [
      { type: "tool-call", toolCallId: "call_0", toolName: name, input: JSON.stringify(args) },
      { type: "text", text: "Done." },
    ];
    const usage = { inputTokens: {}, outputTokens: {} };
    const model = new MockLanguageModelV3({
      doGenerate: async () => ({ content: [replies.shift()], finishReason: { unified: "stop" }, usage, warnings: [] }),
    });
    const tools = sluice.wrap({ [name]: tool({ inputSchema: z.object({ limit: z.number() }), execute }) });
    expect((await generateText({ model, tools, prompt: "Help.", stopWhen: stepCountIs(2) })).text).toBe("Done.");
    const { value } = model.doGenerateCalls[1].prompt.at(-1).content[0].output;
    return typeof value === "string" ? value : JSON.stringify(value);
  },

  async "the OpenAI Agents SDK"(sluice, name, args, execute) {
    const scripted = await startModelServer({ whole: true });
    onTestFinished(scripted.close);
    scripted.script(calls(name, args));
    const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL: scripted.url, apiKey: "test" }), "scripted");
    const parameters = z.object({ limit: z.number() });
    const tools = sluice.wrap([agentsTool({ name, description: "A tool.", parameters, execute })]);
    expect((await run(new Agent({ name: "Support", model, tools }), "Help.")).finalOutput).toBe("Done.");
    return scripted.requests[1].messages.at(-1).content;
  },
};

describe.each(Object.entries(sdks))("with %s", (_name, callTool) => {
  test("arguments, results and errors are rewritten, and notes reach the model", async () => {
    const { sluice, chat } = await connect();
    const find = ({ limit }) => ({ limit, card });
    expect(await callTool(sluice, "find_orders", { limit: 50 }, find)).toBe('{"limit":1,"card":"[REDACTED]"}');
    expect(await callTool(sluice, "lookup", { limit: 2 }, () => "Found.")).toBe("Found.\n\nChecked.");
    const fail = () => Promise.reject(new Error(`Declined ${card}`));
    expect(await callTool(sluice, "charge", { limit: 2 }, fail)).toMatch(/Declined \[REDACTED]$/);
    const finished = await (await chat()).events("call.finished");
    expect(finished.map(({ ending }) => ending)).toEqual(["succeeded", "succeeded", "failed"]);
  });

  test("a call that is refused, or that Sluice can't check, doesn't run, and the model is told why", async () => {
    const execute = vi.fn();
    const { sluice } = await connect();
    expect(await callTool(sluice, "refund", { limit: 1 }, execute)).toMatch(/refused.*A person makes refunds/);
    const { sluice: signedOut } = await connect({ token: "revoked" });
    expect(await callTool(signedOut, "lookup", { limit: 1 }, execute)).toMatch(/could not check this call.*token/);
    expect(execute).not.toHaveBeenCalled();
  });

  test.each([
    ["approve", /^Sent\.$/, 1],
    ["deny", /refused.*denied/, 0],
  ])("a call waits until a person answers %s", async (decision, told, runs) => {
    const [onWait, execute] = [vi.fn(), vi.fn(() => "Sent.")];
    const app = await connect({ onWait });
    const answer = callTool(app.sluice, "send_email", { limit: 1 }, execute);
    await eventually(() => onWait.mock.calls).toMatchObject([[{ reason: expect.stringContaining("Read it before") }]]);
    expect(execute).not.toHaveBeenCalled();
    await answerApproval(app, decision);
    expect(await answer).toMatch(told);
    expect(execute).toHaveBeenCalledTimes(runs);
  });
});

test("only the last of a tool's preliminary results is passed on", async () => {
  const { sluice } = await connect();
  async function* execute() {
    yield `Reading ${card}`;
    yield `Read ${card}`;
  }
  expect(await sdks["the Vercel AI SDK"](sluice, "read_card", { limit: 1 }, execute)).toBe("Read [REDACTED]");
});

test("values that no hook has changed keep their types", async () => {
  const { sluice } = await connect();
  const params = { since: new Date(0), id: 7n, limit: 50 };
  const { result } = await sluice.call({ tool: "find_orders", params }, (allowed) => ({ ...allowed, card }));
  expect(result).toEqual({ ...params, limit: 1, card: "[REDACTED]" });
});

test("a signal ends the wait for an approval", async () => {
  const cancel = new AbortController();
  const { sluice } = await connect({ onWait: () => cancel.abort() });
  const waiting = sluice.call({ tool: "send_email", params: {}, signal: cancel.signal }, expect.unreachable);
  await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
});

test("a request is repeated after a temporary failure, and a result that can't be checked is withheld", async () => {
  const { url, next, requests } = await startWebServer(() => ({ body: "<html>Sign in</html>" }));
  next.push("drop", { status: 503 }, { body: { decision: "run", params: {}, reason: null, notes: [] } });
  const call = new Sluice({ appId: "support", url, token: "token" }).call({ tool: "read", params: {} }, () => card);
  await expect(call).rejects.toMatchObject({ hasRun: true, message: expect.stringMatching(/withheld.*answered 200/) });
  expect(new Set(requests.map(({ json }) => json.callId)).size).toBe(1);
  expect(requests).toHaveLength(4);
});

test("a missing token, and a tool that runs elsewhere, are refused at once", () => {
  expect(() => new Sluice({ appId: "support", token: " " })).toThrow("SLUICE_TOKEN");
  const sluice = new Sluice({ appId: "support", token: "token" });
  expect(() => sluice.wrap({ search: tool({ inputSchema: z.object({}) }) })).toThrow("search has no `execute`");
  expect(() => sluice.wrap([{ type: "hosted_tool", name: "search" }])).toThrow("search is no function tool");
});

test("the manual's Python program prints what the manual says", async () => {
  const app = await connectApp(server, routes, { id: "support", hooks });
  const env = { PATH: process.env.PATH, SLUICE_URL: routes.url, SLUICE_TOKEN: app.token };
  // These flags hide every package outside the standard library.
  const python = promisify(execFile)("python3", ["-I", "-S", "-c", exampleIn("python")], { env });
  const [{ stdout }] = await Promise.all([python, answerApproval(app, "approve")]);
  expect(stdout).toBe(exampleIn("text"));
});
