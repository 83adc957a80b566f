import { expect, test } from "vitest";
import { workspaceWrite } from "@/lib/core/catalog/workspace";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { readApp } from "@/lib/core/spec/read-app";
import { addAction, removeAction } from "./action-gestures";
import { hookGraph } from "./hook-graph";
import { placeHook } from "./place-hook";
import { callAction } from "./starting-values";
import { conditionInWords } from "./wording";

const text = `app: {app_id: demo, name: Demo}
agents: [{id: main, brain: {provider: demo}}]
dev: {variables: {who: me}}
tools:
  modules:
    shell: {}
  capabilities: {default_policy: block}
runtime:
  hooks:
    - id: first
      on: tool_start
      priority: 10
      condition: {type: all_of, conditions: [{type: tool_name, match: bash}, {type: command_matches, match: git push}]}
      action: {type: gate}
    - id: second
      on: tool_start
      action:
        type: log
        message: for {{who}}
`;

function open(text) {
  const { app } = readApp(text);
  const { nodes, events } = hookGraph(app);
  const file = { text, app, events, node: (id) => nodes.get(id), after: ({ edits }) => open(applyEdits(text, edits)) };
  return file;
}

const file = open(text);

test("moving a hook above one of a lower priority changes its own priority and no other", () => {
  const { events } = file.after(placeHook(file.app, file.node("hook:second"), "tool_start", 0));
  expect(events[0].hooks.map(({ hook }) => `${hook.id} ${hook.priority}`)).toEqual(["second 10", "first 10"]);
});

test("a hook that blocks can't be moved to after the call", () => {
  expect(() => placeHook(file.app, file.node("hook:first"), "tool_end")).toThrow(
    "“Block” works only on: Turn starts, Before a tool",
  );
});

test("a second action makes a chain, and removing it gives the first back with its variable", () => {
  const chained = file.after(addAction(file, file.node("hook:second"), { type: "notify" }));
  expect(chained.node("hook:second").hook.action.type).toBe("chain");
  const single = chained.after(removeAction(chained, chained.node("action:1:second")));
  expect(single.app).toEqual(file.app);
  expect(single.text).toContain("for {{who}}");
});

test("a tool from another module adds the module, and is marked while the gates refuse it", () => {
  const { app, node } = file.after(addAction(file, file.node("hook:second"), callAction(workspaceWrite)));
  expect(Object.keys(app.tools.modules)).toEqual(["shell", "workspace"]);
  expect(node("tool:1:second").verdict.type).toBe("refused");
});

test("a condition reads as a sentence", () => {
  expect(conditionInWords(file.node("hook:first").hook.condition, [])).toBe("If the tool is bash and it runs git push");
});
