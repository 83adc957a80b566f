import { describe, expect, test } from "vitest";
import { writtenFile } from "@/lib/core/forms/file-text";
import { applyEdits } from "./apply-edits";

const file = `dev:
  variables:
    # Where reports go.
    folder: reports # relative
    # Who reads them.
    team: ops
runtime:
  hooks:
    # Stops pushes.
    - id: guard
      on: tool_start
      # Only the shell.
      condition: # one test
        # By name.
        type: tool_name  # not by command
        match: bash # any spelling
      action:
        type: chain
        actions:
          # First say so.
          - type: log
            message: pushing # short
          # Then refuse.
          - type: gate # hard
    # Keeps notes.
    - id: note
      action: {type: log, message: done}
`;
const condition = ["runtime", "hooks", 0, "condition"];
const action = ["runtime", "hooks", 0, "action"];
const byName = writtenFile(file).runtime.hooks[0].condition;
const commentsOf = (text) => text.match(/#.*/g).sort();

describe.each([
  ["LF", (text) => text],
  ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("with %s", (_, saved) => {
  const set = (path, value) => applyEdits(saved(file), [{ type: "set", path, value }]);
  const remove = (path) => applyEdits(saved(file), [{ type: "remove", path }]);
  const replaced = (from, to) => saved(file.replace(from, to));

  test("a wrapped condition keeps each comment at its line", () => {
    const wrapped = `        type: all_of
        conditions:
          # By name.
          - type: tool_name  # not by command
            match: [bash] # any spelling
`;
    expect(set(condition, { type: "all_of", conditions: [byName] })).toBe(
      replaced(/ +# By name[\s\S]*spelling\n/, wrapped),
    );
  });

  test.each([
    [condition, { type: "tool_failed" }],
    [condition, { type: "always" }],
    [condition, { type: "not", condition: byName }],
    [action, { type: "notify", message: "two\nlines" }],
  ])("another kind at %j keeps every comment", (path, value) => {
    const edited = set(path, value);
    expect(commentsOf(edited)).toEqual(commentsOf(file));
    expect(writtenFile(edited).runtime.hooks[0][path.at(-1)]).toEqual(value);
  });

  test("a chain that becomes its one remaining action keeps only that action's comments", () => {
    const left = "        # Then refuse.\n        type: gate # hard\n";
    expect(set(action, { type: "gate" })).toBe(replaced(/ +type: chain[\s\S]*# hard\n/, left));
  });

  test("a renamed key keeps its place and its comments", () => {
    expect(set("dev.variables", { "a: b": "reports", team: "ops" })).toBe(replaced("folder:", '"a: b":'));
  });

  test.each([
    ["runtime.hooks.0", / +# Stops[\s\S]*# hard\n/],
    ["runtime.hooks.1", / +# Keeps notes[\s\S]*/],
    ["runtime.hooks.0.action.actions.0", / +# First say[\s\S]*# short\n/],
    ["dev.variables.folder", / +# Where[\s\S]*# relative\n/],
  ])("deleting %s deletes its comments and no others", (path, lines) => expect(remove(path)).toBe(replaced(lines, "")));

  test("clearing a field leaves the comment above it", () => expect(remove(condition)).toContain("# Only the shell."));
});

test.each([
  [0, "hooks: [\n  # Two.\n  {id: b} # second\n]\n"],
  [1, "hooks: [\n  # One.\n  {id: a}, # first\n]\n"],
])("deleting item %i of a flow list leaves the other's comments", (index, left) => {
  const text = "hooks: [\n  # One.\n  {id: a}, # first\n  # Two.\n  {id: b} # second\n]\n";
  expect(applyEdits(text, [{ type: "remove", path: ["runtime", "hooks", index] }])).toBe(left);
});
