import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { readApp } from "@/lib/core/spec/read-app";

const webhook = (config) => ({ channels: { config: { providers: { alerts: { adapter: "webhook", config } } } } });
const headers = (default_headers) => ({ http: { config: { default_headers } } });
const server = (more) => ({ mcp: { config: { servers: { git: { command: "git-mcp", ...more } } } } });

function keysIn(modules, api_key?: string) {
  const agents = [{ id: "main", brain: { provider: "ollama", model: "m", config: { api_key } } }];
  const { app, diagnostics } = readApp(stringify({ app: { app_id: "a", name: "A" }, agents, tools: { modules } }));
  expect(app).not.toBeNull();
  return diagnostics.filter(({ message }) => message.includes("every member can read")).map(({ path }) => path);
}

test.each([
  [webhook({ api_key: "open-sesame" }), "api_key"],
  [webhook({ signing_secret: "s3" }), "signature_secret"],
  [headers({ Authorization: "Bearer abc" }), "Authorization"],
  [headers({ "X-API-Key": "abc" }), "X-API-Key"],
  [server({ env: { GITHUB_TOKEN: "abc" } }), "GITHUB_TOKEN"],
  [server({ args: ["postgres://me:hunter2@db/main"] }), "args"],
  [server({ args: [`--key=sk-${"a1".repeat(12)}`] }), "args"],
])("a key that is spelt out in %j gets a warning", (modules, field) => {
  expect(keysIn(modules)).toEqual([expect.stringContaining(field)]);
});

test("placeholders, a local model's dummy key and other settings get none", () => {
  const modules = {
    ...webhook({ api_key: "{{secret.KEY}}", auth: "api_key" }),
    ...headers({ Authorization: "Bearer {{env.KEY}}", "X-Note": "Bearer authentication" }),
    ...server({ env: { MAX_TOKENS: "100", PAGE_TOKEN: "first" } }),
  };
  expect(keysIn(modules, "ollama")).toEqual([]);
  expect(keysIn({}, "sk-live-abc")).toHaveLength(1);
});

test("a key in a pipeline gets a warning too", () => {
  const steps = [{ id: "say", type: "template", template: `ghp_${"a1".repeat(18)}` }];
  expect(readPipeline(stringify({ steps })).diagnostics).toMatchObject([{ severity: "warning", line: 4 }]);
});
