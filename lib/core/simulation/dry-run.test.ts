import { expect, test } from "vitest";
import { stringify } from "yaml";
import { toolsOf } from "@/lib/core/catalog/toolbox";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { sampleSchema } from "@/lib/core/spec/hook-tests";
import { readApp } from "@/lib/core/spec/read-app";
import { dryRun, hooksIn } from "./dry-run";
import { withoutRecordedOutput } from "./recorded-output";
import { runTest, testOf } from "./run-test";

const log = (id, on, more = {}) => ({ id, on, action: { type: "log", message: "seen" }, ...more });
const gate = {
  id: "no-rm",
  on: "tool_start",
  condition: { type: "command_matches", match: "rm -rf" },
  action: { type: "gate", reason: "No." },
};
const write = { type: "pipe", to: "workspace.write", map: { path: "log", content: "{{tool.result.stdout}}" } };
const audit = { id: "audit", on: "tool_end", action: write };
const redact = { id: "redact", on: "tool_end", action: { type: "transform_result", redact: ["sk-\\w+"] } };
const bash = (command, stdout = "") => ({ tool: "Bash", params: { command }, result: { data: { stdout } } });

const fileWith = (hooks, { capabilities, ...rest } = {}) =>
  stringify({
    app: { app_id: "desk", name: "Desk" },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {}, workspace: {} }, capabilities },
    runtime: { hooks },
    ...rest,
  });

function read(text) {
  const { app, diagnostics } = readApp(text);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return app;
}

function follow(text, sample) {
  const app = read(text);
  return dryRun(app, toolsOf(app), sampleSchema.parse(sample));
}

const path = ({ stages }) => stages.map((stage) => stage.event ?? stage.type);

test("a call passes hooks, approval and the tool in the engine's order, and later hooks see only what redaction left", () => {
  const hooks = [audit, redact, gate, log("asked", "approval_request")];
  const capabilities = { approve: [{ module: "shell" }], grant: [{ module: "workspace" }] };
  const run = follow(fileWith(hooks, { capabilities }), bash("env", "KEY=sk-123"));

  expect(path(run)).toEqual(["tool_start", "approval_request", "approval", "tool", "tool_end"]);
  expect(run.outcome).toMatchObject({ type: "asks", result: { data: { stdout: "KEY=[REDACTED]" } } });
  expect(hooksIn(run)[0].reason).toContain('"env" does not match rm -rf');
  expect(hooksIn(run)[2].steps[0].step.params).toEqual({ path: "log", content: "KEY=[REDACTED]" });
});

test("a gate refuses the call, which fires tool_refused and never tool_end", () => {
  const run = follow(fileWith([gate, audit, log("told", "tool_refused")]), bash("rm -fr x"));
  expect(path(run)).toEqual(["tool_start", "refused", "tool_refused"]);
  expect(run.outcome).toEqual({ type: "refused", by: "no-rm", reason: "No." });
});

test.each([
  ["gate1_module", { capabilities: { default_policy: "block" } }, bash("ls")],
  ["unknown_tool", {}, { tool: "Teleport" }],
  ["invalid_arguments", {}, { tool: "Bash" }],
])("%s refuses before any hook is asked", (by, more, sample) => {
  const run = follow(fileWith([gate], more), sample);
  expect([run.outcome.by, path(run)]).toEqual([by, ["refused"]]);
});

test("a behaviour rule judges the arguments as hooks rewrote them", () => {
  const rewrite = {
    id: "sudo",
    on: "tool_start",
    action: { type: "transform_params", set: { command: "sudo {{tool.params.command}}" } },
  };
  const rule = {
    id: "no-sudo",
    trigger: ["Bash"],
    when: "pre_tool",
    action: "block",
    condition: { param_contains: { param: "command", value: "sudo" } },
  };
  const run = follow(fileWith([rewrite], { security: { behavior: { rule_definitions: [rule] } } }), bash("ls"));
  expect(run.outcome).toMatchObject({ type: "refused", by: "no-sudo" });
});

test("before a tool, an action that the gates would refuse blocks the call and stops its chain", () => {
  const chain = {
    type: "chain",
    actions: [
      { ...write, map: { path: "log", content: "x" } },
      { type: "log", message: "x" },
    ],
  };
  const capabilities = { default_policy: "block", grant: [{ module: "shell" }] };
  const run = follow(fileWith([{ id: "note", on: "tool_start", action: chain }], { capabilities }), bash("ls"));
  expect(run.outcome).toMatchObject({ type: "refused", by: "note" });
  expect(hooksIn(run)[0].steps.map(({ outcome }) => outcome.type)).toEqual(["fails", "unreached"]);
});

test("an event is tried against the given state of the chat", () => {
  const file = fileWith([log("third", "turn_end", { condition: { type: "turn_count", threshold: 3 } })]);
  expect([2, 3].map((turn) => hooksIn(follow(file, { on: "turn_end", given: { turn } }))[0].type)).toEqual([
    "skipped",
    "fired",
  ]);
});

/** Keeps a dry run of one file as a test, and runs that in another. */
function keptAndRun(hooks, sample, laterHooks = hooks, more = {}) {
  const file = fileWith(hooks);
  const value = testOf("Kept", read(file), sampleSchema.parse(sample), follow(file, sample));
  const app = read(applyEdits(fileWith(laterHooks, more), [{ type: "insert", path: ["dev", "tests"], value }]));
  return runTest(app, toolsOf(app), app.dev.tests[0]).join("\n");
}

test.each([
  bash("rm -rf x"),
  bash("env", "sk-1\n"),
  bash("echo {{app.nothing}} {{prompt.x}} {{{", "{{env.HOME}}"),
  { on: "turn_start" },
])("a kept dry run passes: %j", (sample) => expect(keptAndRun([gate, audit, redact], sample)).toBe(""));

test.each([
  [
    "is switched off",
    [gate],
    bash("rm -rf x"),
    [{ ...gate, enabled: false }],
    "`no-rm` did not fire: it is switched off",
  ],
  ["is gone, even one that was skipped", [gate], bash("ls"), [], "There is no hook `no-rm`"],
  ["fires too readily", [gate], bash("ls"), [{ ...gate, condition: "always" }], "`no-rm` fired, and should not have"],
  [
    "stops redacting",
    [redact],
    bash("env", "sk-1"),
    [{ ...redact, action: { ...redact.action, redact: ["pk-"] } }],
    "sk-1",
  ],
  [
    "loses its destination",
    [audit],
    bash("ls"),
    [{ ...audit, action: { ...write, to: "workspace.gone" } }],
    "would fail",
  ],
])("a kept test fails once a hook %s", (_, hooks, sample, later, fault) => {
  expect(keptAndRun(hooks, sample, later)).toContain(fault);
});

test("a test that expects nothing, or misspells what it expects, is an error", () => {
  for (const expected of [{}, { fired: [] }, { outcome: "runs", fierd: ["x"] }]) {
    expect(readApp(fileWith([], { dev: { tests: [{ name: "T", tool: "Bash", expect: expected }] } })).app).toBeNull();
  }
});

test("a hook that fires says which condition was true, for which value", () => {
  const [hook] = hooksIn(follow(fileWith([gate]), bash("rm -fr out")));
  expect(hook).toMatchObject({ type: "fired", reason: 'command_matches: command "rm -fr out" matches rm -rf' });

  const seen = log("seen", "tool_end", { condition: { type: "result_matches", pattern: "FAILED" } });
  const [late] = hooksIn(follow(fileWith([seen]), bash("test", `${"ok\n".repeat(99)}2 FAILED`)));
  expect(late.reason).toBe('result_matches: result matches FAILED in the line "2 FAILED"');
});

test("a test keeps only the recorded lines that its hooks need, and no key", () => {
  const sample = sampleSchema.parse(bash("check --token=t0ps3cret", "root:hunter2\nFAILED password=abc123\nok\n"));
  const cleaned = (pattern) => {
    const app = read(fileWith([audit, log("seen", "tool_end", { condition: { type: "result_matches", pattern } })]));
    return withoutRecordedOutput(sample, sample.result, app, toolsOf(app));
  };
  expect(cleaned("absent").result.data).toEqual({ stdout: "" });
  expect(cleaned("FAILED")).toMatchObject(bash("check --token=[REDACTED]", "FAILED password=[REDACTED]"));
  expect(() => cleaned("abc123")).toThrow("depend on a key or a password");
});

test("with `redact_secrets`, hooks decide on the redacted call, as they do live", () => {
  const condition = { type: "param_matches", param: "command", pattern: "\\[REDACTED" };
  const text = fileWith([log("seen", "tool_start", { condition })], { security: { redact_secrets: true } });
  const run = follow(text, bash("PASSWORD=tidewater env", "It is tidewater"));
  expect(hooksIn(run)).toMatchObject([{ type: "fired" }]);
  expect(run.outcome).toMatchObject({
    params: { command: "PASSWORD=[REDACTED:00000000] env" },
    result: { data: { stdout: "It is [REDACTED]" } },
  });
});

test("run_pipeline is shown with its inputs filled in", () => {
  const action = { type: "run_pipeline", name: "triage", inputs: { text: "{{tool.result.stdout}}" } };
  const [hook] = hooksIn(follow(fileWith([{ id: "report", on: "tool_end", action }]), bash("ls", "a.txt")));
  expect(hook.steps).toMatchObject([
    { step: { name: "triage", inputs: { text: "a.txt" } }, outcome: { type: "runs" } },
  ]);
});
