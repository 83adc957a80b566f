import { expect, test } from "vitest";
import { valueMap } from "@/lib/core/spec/field";
import { moduleDeclarations } from "./modules";
import { inputSchemaOf } from "./params";
import { matchedTools, sourcesOf } from "./source-fields";
import { toolsOf } from "./toolbox";

const tools = toolsOf({ tools: { modules: { shell: {}, memory: {} } } });
const isBash = { type: "tool_name" as const, match: ["Bash"] };
const pathsOn = (on) => sourcesOf({ on, condition: isBash }, tools).fields.map(({ path }) => path);
const call = (tool, data) => ({ tool, params: {}, result: { success: true, data, error: null, metadata: {} } });

test("an event offers only what it gives, of the tools that the condition lets through", () => {
  expect(pathsOn("tool_end")).toEqual(expect.arrayContaining(["tool.result.stdout", "tool.params.command"]));
  expect(pathsOn("tool_end")).not.toContain("tool.params.goal");
  expect(pathsOn("tool_start")).not.toContain("tool.result.stdout");
  const ofSession = ["id", "url", "cwd", "project", "branch", "user", "agent"].map((name) => `session.${name}`);
  expect(pathsOn("turn_start")).toEqual([...ofSession, "sys.timestamp"]);
  expect(pathsOn("hook_failed")).toContain("hook.id");
});

test("nested conditions rule a tool out only where its name settles it", () => {
  const ids = (condition) => matchedTools(condition, tools).map(({ id }) => id);
  const failed = { type: "tool_failed" };
  expect(ids({ type: "all_of", conditions: [isBash, failed] })).toEqual(["shell.bash"]);
  expect(ids({ type: "any_of", conditions: [isBash, failed] })).toHaveLength(tools.length);
  expect(ids({ type: "not", condition: isBash })).not.toContain("shell.bash");
  expect(ids({ type: "not", condition: { type: "all_of", conditions: [isBash, failed] } })).toContain("shell.bash");
});

test("samples come from the newest call that fits, which also adds the paths that no schema declares", () => {
  const calls = [call("memory.remember", {}), call("shell.bash", { stdout: "hi", hits: [{ title: "A" }], "a b": 1 })];
  const { fields, isRecorded } = sourcesOf({ on: "tool_end", condition: isBash }, tools, calls);
  const samples = Object.fromEntries(fields.map(({ placeholder, sample }) => [placeholder, sample]));
  expect(isRecorded).toBe(true);
  expect(samples).toMatchObject({ "{{tool.result.stdout}}": "hi", "{{tool.result.hits.0.title}}": "A" });
  expect(samples).not.toHaveProperty(["{{tool.result.a b}}"]);
});

test("a sample is made up also for an MCP tool whose schema holds itself", () => {
  const $defs = { filter: { type: "object", properties: { not: { $ref: "#/$defs/filter" } } } };
  const inputSchema = { type: "object", properties: { filter: { $ref: "#/$defs/filter" } }, $defs };
  const tool = { id: "mcp_docs.find", input: valueMap, inputSchema, output: valueMap };
  const { moment } = sourcesOf({ on: "tool_start", condition: { type: "always" } }, [tool]);
  expect(moment.call.params).toEqual({ filter: { not: { not: {} } } });
});

test("an MCP tool's optional parameter is offered, also when its type holds itself", () => {
  const $defs = { json: { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/$defs/json" } }] } };
  const inputSchema = { type: "object", properties: { value: { $ref: "#/$defs/json" } }, $defs };
  const tool = { id: "mcp_docs.put", input: valueMap, inputSchema, output: valueMap };
  const { fields } = sourcesOf({ on: "tool_start", condition: { type: "always" } }, [tool]);
  expect(fields.find(({ path }) => path === "tool.params.value").type).toBe("text or list of text or lists of values");
});

test("the schemas that models are sent carry none of the editor's keywords", () => {
  const schemas = JSON.stringify(moduleDeclarations.flatMap(({ tools }) => tools).map(inputSchemaOf));
  expect(schemas).toContain('"command":{');
  expect(schemas).not.toMatch(/"(holds|aliases)":/);
});
