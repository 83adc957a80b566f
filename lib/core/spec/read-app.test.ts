import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseDocument, visit } from "yaml";
import { contextSettingsOf } from "./app";
import { lateBoundNamesIn } from "./late-bound-names";
import { readApp } from "./read-app";

const head = "app: {app_id: desk, name: Desk}\n";
const agents = "agents: [{id: main, brain: {provider: demo}}]\n";
const modules = "modules: {shell: {}, workspace: {}}\n";

/** The given text starts on line 4. */
const file = (rest) => head + agents + modules + rest;
const hook = (fields) => file(`hooks:\n  - {${fields}}\n`);
const say = "action: {type: log, message: hi}";

function accepted(text) {
  const { app, diagnostics } = readApp(text);
  expect(diagnostics).toEqual([]);
  return app;
}

/** Each diagnostic, with the text that it underlines. */
function told(text, options) {
  const lines = text.split("\n");
  return readApp(text, options).diagnostics.map(({ severity, message, line, column, endColumn }) => ({
    severity,
    message,
    under: lines[line - 1].slice(column - 1, endColumn - 1),
  }));
}

describe("spellings", () => {
  test("an older file means the same as a canonical one", () => {
    const older = `app: {app_id: desk, name: Desk, version: 1.10}
agents:
  - {id: main, prompt: Be brief., brain: {provider: Demo, credential: team}, modules: {bash: [run]}}
execution: {workspace_mode: None, timeout: 2m, max_turns: "7", greeting: Hello}
modules:
  bash: {timeout_seconds: 5}
  workspace:
capabilities:
  grant: [workspace, bash.run]
  deny: {module: workspace, tools: WsDelete}
middleware:
  - mask_secrets
  - prompt_inject: {text: Mind the gap.}
  - {name: response_filter, enabled: "no", config: {max_length: 9}}
hooks:
  - true: pre_tool_use
    condition: {type: TOOL_MATCH, tools: bash}
    action: {type: transform_params, transformation: {timeout: 3}}
`;
    const canonical = `app: {app_id: desk, name: Desk, version: "1.10"}
agents:
  - id: main
    system_prompt: Be brief.
    brain: {provider: demo, credential: {ref: team}}
    modules: [{module: shell, actions: [bash]}]
runtime:
  workdir_mode: none
  timeout: 120
  max_turns: 7
  middleware:
    - {name: mask_secrets}
    - {name: prompt_inject, system: Mind the gap.}
    - {name: response_filter, enabled: false, max_length: 9}
  hooks:
    - id: tool_start_transform_params
      on: tool_start
      condition: {type: tool_name, match: [bash]}
      action: {type: transform_params, set: {timeout: 3}}
tools:
  modules: {shell: {config: {timeout: 5}}, workspace: {}}
  capabilities:
    grant: [{module: workspace}, {module: shell, actions: [bash]}]
    deny: [{module: workspace, actions: [delete]}]
ui: {greeting: Hello}
`;
    expect(accepted(older)).toEqual(accepted(canonical));
  });

  test("a byte order mark and CRLF change neither the app nor a position", () => {
    const text = `colour: red\n${file("hooks:\n  - on: tool_end\n    action:\n      type: log\n      message: |\n        a\n        b\n")}`;
    expect(readApp(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(readApp(text));
    expect(readApp(text).app.runtime.hooks[0]).toMatchObject({ on: "tool_end", action: { message: "a\nb\n" } });
  });

  test("hooks in both places all count", () => {
    const app = accepted(file(`runtime: {hooks: [{id: a, ${say}}]}\nhooks: [{${say}}, {${say}}]`));
    expect(app.runtime.hooks.map(({ id }) => id)).toEqual(["a", "turn_end_log", "turn_end_log_2"]);
  });

  test("the canonical block wins any other clash, with a warning", () => {
    const text = file("capabilities: {grant: [shell]}\ntools: {capabilities: {grant: [workspace]}}");
    expect(readApp(text).app.tools.capabilities.grant).toEqual([{ module: "workspace", actions: [] }]);
    expect(told(text)).toMatchObject([{ severity: "warning", under: "grant" }]);
  });

  test("a hook's own keys win over merged ones, in any spelling", () => {
    const app = accepted(file(`x-base: &base {on: stop, priority: 1, ${say}}\nhooks: [{event: error, <<: *base}]`));
    expect(app.runtime.hooks[0]).toMatchObject({ on: "error", priority: 1 });
  });

  test("provider_id fills the brain in, under its own keys", () => {
    const app = accepted(`${head}agents: [{id: main, brain: {provider_id: local, model: small}}]
modules: {llm_provider: {config: {providers: {local: {provider: vllm, model: big, base_url: "http://gpu/v1"}}}}}`);
    expect(app.agents[0].brain).toEqual({ provider: "vllm", model: "small", config: { base_url: "http://gpu/v1" } });
  });

  test("an agent's context settings override the app's, field by field", () => {
    const app = accepted(`${head}runtime: {context: {keep_recent: 3, strategy: truncate}}
agents: [{id: main, brain: {provider: default, context: {keep_recent: 6}}}]`);
    const settings = contextSettingsOf(app, app.agents[0]);
    expect(settings).toMatchObject({ keep_recent: 6, strategy: "truncate", output_reserved: 4096 });
  });
});

describe("placeholders", () => {
  const greeting = (text) =>
    accepted(file(`variables: {dir: "/srv/{{app.id}}", key: "{{env.B}}"}\nui: {greeting: "${text}"}`)).ui.greeting;

  test.each([
    ["{{dir}}/logs", "/srv/desk/logs"],
    ["{{var.dir}}", "/srv/desk"],
    ["{{unset ?? app.name}}", "Desk"],
    ["{{unset ?? 'none'}}", "none"],
    ["{{env.A ?? dir}}", "{{env.A ?? '/srv/desk'}}"],
    ["{{env.A ?? key}}", "{{env.A ?? env.B}}"],
    ["{{workdir}} {{secret.A}} {{sys.date}} {{'{{'}}", "{{workdir}} {{secret.A}} {{sys.date}} {{'{{'}}"],
  ])("%s becomes %s", (written, read) => expect(greeting(written)).toBe(read));

  test("a variable that is a whole value keeps its type", () => {
    const app = accepted(file(`variables: {n: 4, all: [a, b]}\nhooks: [{priority: "{{n}}", tags: "{{all}}", ${say}}]`));
    expect(app.runtime.hooks[0]).toMatchObject({ priority: 4, tags: ["a", "b"] });
  });

  test("an unset name is a warning unless it has a fallback", () => {
    const text = file(`ui: {greeting: "{{secret.GONE}} {{env.HERE}} {{env.GONE ?? 'x'}}"}`);
    expect(told(text, { isSet: (_, name) => name === "HERE" })).toEqual([
      { severity: "warning", under: "{{secret.GONE}}", message: expect.stringContaining("isn't set") },
    ]);
    expect(lateBoundNamesIn(readApp(text).app)[0]).toEqual({ root: "secret", name: "GONE", path: ["ui", "greeting"] });
  });
});

describe("diagnostics", () => {
  const pipe = (rest) => hook(`on: tool_end, action: {type: pipe, ${rest}}`);
  const when = (condition) => hook(`on: tool_end, condition: {${condition}}, ${say}`);

  test("one gives the position, the canonical path and the nearest word", () => {
    expect(readApp(file(`execution:\n  hooks:\n    - event: toolEnd\n      ${say}`))).toEqual({
      app: null,
      diagnostics: [
        {
          severity: "error",
          message: "Unknown event `toolEnd`. Did you mean `tool_end`?",
          path: "runtime.hooks[0].on",
          line: 6,
          column: 14,
          endLine: 6,
          endColumn: 21,
        },
      ],
    });
  });

  test.each([
    [hook(`conditon: {type: never}, ${say}`), "conditon", "Did you mean `condition`?"],
    [hook("acton: {type: log, message: hi}"), "acton", "Did you mean `action`?"],
    [hook(`condition: , ${say}`), "condition", "is empty"],
    [hook(`on: stop, event: error, ${say}`), "event", "a second time"],
    [hook(`priority: soon, ${say}`), "soon", "must be a number"],
    [hook("action: {type: pip}"), "pip", "Did you mean `pipe`?"],
    [hook("action: {to: x}"), "action", "`type` is missing"],
    [hook("action: {type: compile_yaml}"), "compile_yaml", "Sluice doesn't have"],
    [hook("on: tool_end, action: {type: gate}"), "gate", "can't work on `tool_end`"],
    [hook("on: tool_start, action: {type: transform_params, transformation: {sett: {a: 1}}}"), "sett", "`set`?"],
    [
      hook(`on: tool_end, action: {type: shell, command: "echo $(({{tool.name}}))"}`),
      '"echo $(({{tool.name}}))"',
      "arithmetic",
    ],
    [hook("action: {type: shell, command: ls}").replace("shell: {}, ", ""), "shell", "needs the module"],
    [hook(`on: tool_end, action: {type: log, message: "a {{tool.reslt.x}}"}`), "{{tool.reslt.x}}", "`result`?"],
    [when("type: result_matches, pattern: (?=a)"), "(?=a)", "RE2"],
    [when("type: expression, expr: turn >"), "turn >", "expression"],
    [file(`hooks: [{id: a, ${say}}, {id: "a", ${say}}]`), '"a"', "has the id `a` too"],
    [file("capabilities: {denny: [shell]}"), "denny", "`deny`?"],
    [file("capabilities: {deny: [{}]}"), "{}", "`module` is missing"],
    [file("capabilites: {deny: [shell]}"), "capabilites", "`capabilities`?"],
    [file("security: {hooks: []}"), "hooks", "Unknown key"],
    [file("behavior: {rules: {confirm_destrutive: true}}"), "confirm_destrutive", "`confirm_destructive`?"],
    [file("middleware: [{mask_secret: {}}]"), "mask_secret", "`mask_secrets`?"],
    [file("runtime: {entry_agent: mian}"), "mian", "`main`?"],
    [file(`ui: {greeting: "{{env.SLUICE_SECRET}}"}`), "{{env.SLUICE_SECRET}}", "own settings"],
    [file(`ui: {greeting: "{{prompt.hello}}"}`), "{{prompt.hello}}", "another file"],
    [file(`ui: {greeting: "{{skill.hello}}"}`), "{{skill.hello}}", "another file"],
    [file("dev: {include: {hooks: ./hooks}}"), "include", "other files"],
    [file("ui: {greeting: {{name}}}"), "{{name}}", "put quotes"],
    [file("ui: {}\nui: {}"), "ui", "given twice"],
    [file("ui: &loop {a: *loop}"), "*loop", "No anchor"],
    [`${head + agents}modules: {workspace: {lint: 3}}`, "3", "`true` or `false`"],
    [`${head}agents: [{id: main, brain: {provider: openai}}]`, "brain", "Add `model`"],
  ])("case %# is an error", (text, under, words) => {
    expect(told(text)).toEqual([{ severity: "error", under, message: expect.stringContaining(words) }]);
    expect(readApp(text).app).toBeNull();
  });

  test.each([
    [when("type: tool_name, match: write|bsah"), "bsah", "Did you mean `bash`?"],
    [hook(`on: turn_end, condition: {type: tool_failed}, ${say}`), "tool_failed", "can never hold"],
    [hook(`action: {type: log, message: "{{tool.name}}"}`), "{{tool.name}}", "always empty"],
    [pipe("to: workspace.wirte"), "workspace.wirte", "`workspace.write`?"],
    [pipe("to: workspace.write, map: {path: a, contnet: b}"), "contnet", "`content`?"],
    [pipe("to: workspace.write, map: {path: a}"), "map", "needs the parameter `content`"],
    [`${pipe("to: WsRead, map: {path: a}")}capabilities: {default_policy: block}`, "WsRead", "gate1_module"],
    [file("capabilities: {deny: [{module: shell, actions: [bsah]}]}"), "bsah", "`bash`?"],
    [file("runtime: {max_truns: 3}"), "max_truns", "`max_turns`?"],
    [file(`flow: {text: "{{include:a.md}}"}`), "flow", "Sluice doesn't have `flow`"],
    [file("behavior: {use_agent_brain: true}"), "use_agent_brain", "Sluice doesn't have"],
    [file("middleware: [budget]"), "budget", "Sluice doesn't have the middleware"],
    [`${head + agents}modules: {vector: {}}`, "vector", "Sluice doesn't have the module"],
  ])("case %# is a warning, and the app runs", (text, under, words) => {
    expect(told(text)).toEqual([{ severity: "warning", under, message: expect.stringContaining(words) }]);
    expect(readApp(text).app).not.toBeNull();
  });
});

test.each([
  ["carriage return", file("").replaceAll("\n", "\r")],
  ["Markdown fence", `\`\`\`yaml\n${file("")}\`\`\`\n`],
  ["no-break space", file("runtime:\n  timeout:\u00A05\n  max_turns: 2")],
  ["no-break space", file("runtime:\n\u00A0\u00A0timeout: 5")],
  ["tabs", file("runtime:\n\ttimeout: 5")],
])("a slip in copying is named: %s", (cause, text) => {
  expect(told(text)).toMatchObject([{ severity: "error", message: expect.stringContaining(cause) }]);
});

describe("limits", () => {
  const levels = Array.from({ length: 9 }, (_, level) => level);
  const tenOf = (text) => Array(10).fill(text);

  test.each([
    ["1 MiB", file(`# ${"x".repeat(1024 * 1024)}`)],
    ["32 levels", file(`ui: ${"[".repeat(40)}${"]".repeat(40)}`)],
    ["1000 hooks", file(`x-hook: &h {${say}}\nhooks: [${Array(1001).fill("*h")}]`)],
    [
      "Aliases expand",
      file(`x-0: &a0 x\n${levels.map((n) => `x-${n + 1}: &a${n + 1} [${tenOf(`*a${n}`)}]`).join("\n")}`),
    ],
    ["Variables expand", file(`variables: {v9: x, ${levels.map((n) => `v${n}: "${tenOf(`{{v${n + 1}}}`)}"`)}}`)],
    ["in a circle", file(`variables: {a: "{{b}}", b: "{{a}}"}`)],
  ])("a file is refused with the words %s", (words, text) => {
    const { app, diagnostics } = readApp(text);
    expect(app).toBeNull();
    expect(diagnostics[0].message).toContain(words);
  });
});

test("the example in the manual is clean", () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/app-files.md", "utf8"));
  expect(accepted(example).agents[0].system_prompt).toBe("You prepare releases for the billing service.");
});

test.each(readdirSync("examples").filter((name) => name.endsWith(".yaml")))(
  "%s is the same however it is saved",
  (name) => {
    const text = readFileSync(`examples/${name}`, "utf8");
    const { app } = readApp(text);
    const loose = parseDocument(text);
    visit(loose, {
      Scalar(_, node) {
        if (typeof node.value === "number") Object.assign(node, { value: String(node.value), type: "QUOTE_DOUBLE" });
      },
    });
    const spaced = text.replace(/^ *[\w-]+:( [\w.]+)?$/gm, "$&  ");
    for (const saved of [`\uFEFF${text}`, text.replaceAll("\n", "\r\n"), spaced, String(loose)]) {
      expect(readApp(saved)).toEqual({ app, diagnostics: [] });
    }
    const title = "Écluse шлюз 水門 🚪";
    expect(readApp(text.replace(app.app.name, title)).app.app.name).toBe(title);
  },
);
