import { EventEmitter, once } from "node:events";
import { expect, test, vi } from "vitest";
import { freePort } from "@/lib/host/free-port";
import { agentForms } from "@/test/agent-forms";
import { listen } from "./web-server";

const served = new EventEmitter();
vi.mock("next", () => ({
  default: () => ({
    prepare: async () => {},
    close: async () => {},
    getRequestHandler: () => (_, response) => response.end('{"by":"next"}'),
  }),
}));
vi.mock("@/app/api/serve-agent", () => ({ serveAgent: async (_, response) => served.emit("request", response) }));

test("an outside agent's event is never let through while the server starts or stops", async () => {
  const port = await freePort();
  const web = await listen("127.0.0.1", port, { holdMs: 300 });
  const post = (route, body, headers = { authorization: "Bearer token" }) =>
    fetch(`http://127.0.0.1:${port}/api/v1/apps/guard/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
  const answerTo = async (...request) => (await post(...request)).json();
  const { codex, "claude-code": claudeCode } = agentForms;

  const [result, call, other] = await Promise.all([
    answerTo("claude-code", claudeCode.result("env", "key-1")),
    answerTo("agents/codex", codex.call("ls")),
    post("backtest", {}),
  ]);
  expect(result).toMatchObject(claudeCode.replaces(expect.stringContaining("Withheld")));
  expect(call).toEqual(codex.denies(expect.stringContaining("starting")));
  expect(other.status).toBe(503);

  const stop = await web.servePages({ dev: false });
  expect(await answerTo("agents/codex", codex.call("ls"), { cookie: "session" })).toEqual({ by: "next" });
  expect(await answerTo("codex", codex.call("ls"))).toEqual({ by: "next" });
  const underWay = answerTo("agents/codex", codex.result("env", "key-1"));
  const [response] = await once(served, "request");
  const stopping = stop();
  response.end('{"served":true}');
  await stopping;
  expect(await underWay).toEqual({ served: true });
});
