import { describe, expect, test } from "vitest";
import { applyEdits } from "./apply-edits";
import { pathAt, rangeOf } from "./outline";

const set = (text, path, value) => applyEdits(text, [{ type: "set", path, value }]);
const remove = (text, path) => applyEdits(text, [{ type: "remove", path }]);
const insert = (text, path, value, index) => applyEdits(text, [{ type: "insert", path, value, index }]);

const file = `# Watches the shell.
execution:
  hooks:
    # The important one.
    - id:        guard
      event:     pre_tool_use   # early
      priority:  10             # before the rest
      colour:    red
      action: &rewrite
        type: transform_params
        transformation:
          set: {timeout: 5}

    - id: tell
      condition: {type: tool_name, match: bash}
      action:
        type: chain
        actions:
          - type: log
            message: |
              first
              of two
          - type: log
            message: 'second'
          - *rewrite
`;

describe("the smallest change", () => {
  test("no edit, or one to the same value, leaves every byte", () => {
    expect(applyEdits(file, [])).toBe(file);
    expect(set(file, "runtime.hooks.0.on", "tool_start")).toBe(file);
  });

  test.each([
    ["runtime.hooks.0.priority", 20, "priority:  10 ", "priority:  20 "],
    ["runtime.hooks[0].on", "tool_end", "pre_tool_use", "tool_end"],
    ["runtime.hooks.1.action.actions.1.message", "it's", "'second'", "'it''s'"],
    ["runtime.hooks.1.action.actions.0.message", "one\n", "first\n              of two", "one"],
    ["runtime.hooks.1.condition.match.0", "write", "match: bash", "match: write"],
    ["runtime.hooks.1.condition", { type: "tool_name", match: ["a", "b"] }, "match: bash", "match: [a, b]"],
    ["runtime.hooks.1.condition", { type: "never" }, "tool_name, match: bash", "never"],
  ])("setting %s changes only its own text", (path, value, before, after) => {
    expect(set(file, path, value)).toBe(file.replace(before, after));
  });

  test("missing parents are made", () => {
    const edited = insert("app: {name: A} # mine", "tools.capabilities.grant", { module: "shell", actions: ["bash"] });
    expect(edited).toBe(`app: {name: A} # mine
tools:
  capabilities:
    grant:
      - module: shell
        actions: [bash]`);
    expect(set("# To do\n", "app.name", "A")).toBe("# To do\napp:\n  name: A\n");
  });

  test("after the only hook is deleted, new ones are in block style again", () => {
    const empty = remove("hooks: # all\n  - id: a\nui: {}\n", "runtime.hooks.0");
    expect(empty).toBe("hooks: [] # all\nui: {}\n");
    const edited = insert(insert(empty, "runtime.hooks", { id: "b" }), "runtime.hooks", { id: "c" });
    expect(edited).toBe("hooks: # all\n  - id: b\n  - id: c\nui: {}\n");
  });

  test("a moved hook takes its comments along, to another list too", () => {
    const text = "hooks:\n  # Why.\n  - id:  a # first\n  - id: b\nagents:\n  - id: main\n";
    expect(applyEdits(text, [{ type: "move", path: "runtime.hooks.0", index: 1 }])).toBe(
      "hooks:\n  - id: b\n  # Why.\n  - id:  a # first\nagents:\n  - id: main\n",
    );
    expect(applyEdits(text, [{ type: "move", path: "runtime.hooks.0", to: "agents.0.hooks" }])).toBe(
      "hooks:\n  - id: b\nagents:\n  - id: main\n    hooks:\n      # Why.\n      - id:  a # first\n",
    );
  });

  test("a duplicate gets an id of its own", () => {
    expect(applyEdits("hooks:\r\n- id: a # x\r\n", [{ type: "duplicate", path: "runtime.hooks.0" }])).toBe(
      "hooks:\r\n- id: a # x\r\n- id: a_copy # x\r\n",
    );
  });

  test("broken YAML and a missing item are refused", () => {
    expect(() => set("a: [", "app.name", "A")).toThrow("Fix line 1 first.");
    expect(() => remove(file, "runtime.hooks.7")).toThrow("nothing at runtime.hooks[7]");
  });
});

describe("what is added reads as if it were written by hand", () => {
  test.each([
    ["hooks:\n  - on: stop\n", "on"],
    ['hooks:\n  - "on": stop\n', '"on"'],
    ["hooks:\n  - id: a\n", "on"],
  ])("after %j, a hook's key is %s", (text, key) => {
    const edited = insert(text, "runtime.hooks", { on: "tool_end", id: "on" });
    expect(edited).toBe(`${text}  - ${key}: tool_end\n    id: "on"\n`);
  });

  const exception = { hook: "force-push", commands: ["git push --force origin wip"] };
  const git = `    - use: sluice/git
      exceptions:
        - hook: force-push
          commands: [git push --force origin wip]
`;

  test.each([
    ["runtime:\n  packs: [sluice/git, 'mine'] # ours\n", `runtime:\n  packs: # ours\n${git}    - 'mine'\n`],
    ["runtime:\n  packs: [{use: sluice/git}, {use: a}]\n", `runtime:\n  packs:\n${git}    - {use: a}\n`],
    ["runtime: {packs: [sluice/git], hooks: []}\n", `runtime:\n  packs:\n${git}  hooks: []\n`],
  ])("a map that would crowd the line of %j unfolds it", (text, edited) => {
    const crlf = (lines) => lines.replaceAll("\n", "\r\n");
    expect(insert(text, "runtime.packs.0.exceptions", exception)).toBe(edited);
    expect(insert(crlf(text), "runtime.packs.0.exceptions", exception)).toBe(crlf(edited));
  });
});

describe("anchors", () => {
  const spelledOut = (timeout) =>
    `- type: transform_params\n            transformation:\n              set:\n                timeout: ${timeout}`;

  test("an edit through an alias changes only that place", () => {
    const edited = set(file, "runtime.hooks.1.action.actions.2.set.timeout", 9);
    expect(edited).toBe(file.replace("- *rewrite", spelledOut(9)));
  });

  test("an edit to an anchored value leaves its other users meaning the same", () => {
    const edited = set(file, "runtime.hooks.0.action.set.timeout", 9);
    expect(edited).toBe(file.replace("timeout: 5", "timeout: 9").replace("- *rewrite", spelledOut(5)));
  });

  test("a merge stays, unless one of its keys has to go", () => {
    const text = "hooks:\n  - &a {priority: 1, cooldown: 2}\n  - <<: *a\n    id: b\n";
    expect(set(text, "runtime.hooks.1.priority", 5)).toBe(`${text}    priority: 5\n`);
    expect(set(text, "runtime.hooks.0.priority", 5)).toBe(`${text.replace("1", "5")}    priority: 1\n`);
    expect(remove(text, "runtime.hooks.1.priority")).toBe(text.replace("<<: *a", "cooldown: 2"));
  });
});

describe("short forms", () => {
  test.each([
    [
      "middleware: [{mask_secrets: {}}]",
      "runtime.middleware.0.enabled",
      false,
      "middleware: [{mask_secrets: {enabled: false}}]",
    ],
    [
      "middleware: [mask_secrets]",
      "runtime.middleware.0.enabled",
      false,
      "middleware: [{name: mask_secrets, enabled: false}]",
    ],
    ["middleware: [{mask_secrets: }]", "runtime.middleware.0.name", "rag_inject", "middleware: [{name: rag_inject}]"],
    [
      "modules:\n  bash:\n",
      "tools.modules.shell.config.network",
      true,
      "modules:\n  bash:\n    config:\n      network: true\n",
    ],
    [
      "modules: {shell: {network: true}}",
      "tools.modules.shell.config.network",
      false,
      "modules: {shell: {network: false}}",
    ],
    [
      "capabilities: {deny: [shell.bash]}",
      "tools.capabilities.deny.0.reason",
      "No",
      'capabilities: {deny: [{module: shell, actions: [bash], reason: "No"}]}',
    ],
    [
      'agents: [{brain: {credential: "{{v}}"}}]\nvariables: {v: k}',
      "agents.0.brain.credential.scope",
      "per_user",
      'agents: [{brain: {credential: {ref: "{{v}}", scope: per_user}}}]\nvariables: {v: k}',
    ],
  ])("%j takes %s", (text, path, value, edited) => expect(set(text, path, value)).toBe(edited));

  test("an item that Sluice leaves out doesn't shift the others", () => {
    expect(remove("middleware: [budget, mask_secrets]", "runtime.middleware.0")).toBe("middleware: [budget]");
  });

  test("a single value becomes a list when it gets a second", () => {
    expect(insert(file, "runtime.hooks.1.condition.match", "write")).toBe(file.replace("bash", "[bash, write]"));
  });
});

describe("positions", () => {
  const textAt = (path) => {
    const { start, end } = rangeOf(file, path);
    return file.slice(start, end);
  };

  test("a canonical path finds its text, or the nearest that is written", () => {
    expect(rangeOf(file, "runtime.hooks.0")).toMatchObject({ line: 5, column: 7, endLine: 12 });
    expect(textAt("runtime.hooks.0.on")).toBe("event:     pre_tool_use");
    expect(textAt("runtime.hooks.0.action.set.timeout")).toBe("timeout: 5");
    expect(textAt("runtime.hooks.1.action.actions.1.level")).toBe("type: log\n            message: 'second'");
    expect(textAt("runtime.hooks.1.action.actions.2.type")).toBe("*rewrite");
  });

  test.each([
    ["pre_tool_use", "runtime.hooks.0.on"],
    ["# early", "runtime.hooks.0.on"],
    ["  - id: tell", "runtime.hooks.1.id"],
    ["timeout: 5", "runtime.hooks.0.action.set.timeout"],
    ["of two", "runtime.hooks.1.action.actions.0.message"],
    ["*rewrite", "runtime.hooks.1.action.actions.2"],
  ])("the cursor at %j is in %s", (text, path) => expect(pathAt(file, file.indexOf(text)).join(".")).toBe(path));
});
