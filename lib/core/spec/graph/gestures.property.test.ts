import fc from "fast-check";
import { expect, test } from "vitest";
import { everyTool } from "@/lib/core/catalog/modules";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { hookEventNames } from "@/lib/core/spec/hooks/events";
import { readApp } from "@/lib/core/spec/read-app";
import { addAction, copyAction, moveAction, redirectAction, removeAction, replaceAction } from "./action-gestures";
import { actionKinds, whyActionUnsupported, whyHookUnsupported } from "./event-support";
import { addHook, assignHook, duplicateHook, removeHook, switchHook } from "./hook-gestures";
import { hookGraph } from "./hook-graph";
import { placeHook } from "./place-hook";
import { addRecipe, recipes } from "./recipes";
import { callAction, needsDestination } from "./starting-values";

const empty = `# Mine.
app: {app_id: demo, name: Demo}
agents: [{id: main, brain: {provider: demo}}]
`;

const layered = `# Mine.
app: {app_id: demo, name: Demo}
dev: {variables: {file: out.txt}}
tools:
  modules: [shell, workspace]
  capabilities: {default_policy: block, grant: [shell.bash]}
runtime:
  hooks:
    - id: late
      on: tool_end
      priority: 101   # on purpose
      action: &say {type: log, message: hello}
    - id: nested
      on: tool_end
      action:
        type: chain
        actions:
          - *say
          - type: chain
            actions:
              - {type: pipe, to: workspace.write, map: {path: "{{file}}", content: x}, extra: {append: true}}
          - {type: notify, message: done}
    - {id: guard, on: tool_start, enabled: false, action: {type: gate}}
agents:
  - id: main
    brain: {provider: demo}
    hooks:
      - {id: own, on: tool_end, action: *say}
  - id: other
    brain: {provider: demo}
    modules: [shell]
    hooks:
      - {id: early, on: tool_end, priority: 5, action: {type: module_action, module: shell, action: bash, action_params: {command: ls}}}
`;

const legacy = `# Mine.
app:
    app_id: demo
    name: Demo
agents:
-   id: main
    brain: {provider: demo}
modules:
    shell: {}
execution:
    hooks:
    -   event: post_tool_use
        action: {type: log, message: one}
    -   id: second
        event: post_tool_use
        condition: {type: tool_match, tools: [Bash]}
        action:
            type: shell
            command: |
                echo two
`.replaceAll("\n", "\r\n");

const tools = everyTool;
const types = [...actionKinds.keys()].filter((type) => type !== "chain");

/** What the canvas shows: by event, each hook in firing order. Ids and priorities follow from the gestures. */
function pictureOf(graph) {
  const stackOf = (event) => graph.events.find((node) => node.event === event)?.hooks ?? [];
  const entryOf = ({ hook, agent, actions }) => ({
    agent: agent?.id,
    enabled: hook.enabled,
    condition: hook.condition,
    steps: actions.map(({ step }) => step),
  });
  return Object.fromEntries(hookEventNames.map((event) => [event, stackOf(event).map(entryOf)]));
}

/** Each makes a gesture and does the same to `picture` by hand. `landed` is where the selection went, in the result. */
function gesturesOn(file, graph, picture, pick) {
  const { app } = file;
  const [event, tool, type] = [pick(hookEventNames), pick(tools), pick(types)];
  const choice = needsDestination(type) ? callAction(tool, type) : { type };
  const step = expect.objectContaining({ type: choice.type });
  const arrive = (entry) => (landed) => picture[landed.hook.on].splice(landed.index, 0, entry);
  const anywhere = [
    () => [addRecipe(app, pick(Object.values(recipes))), arrive(expect.objectContaining({ enabled: true }))],
    () =>
      !whyActionUnsupported(type, event) && [
        addHook(app, { event, action: choice }),
        (landed) => picture[event].splice(landed.index, 0, expect.objectContaining({ steps: [step] })),
      ],
  ];
  const hook = pick(graph.events.flatMap(({ hooks }) => hooks));
  if (!hook) return anywhere;

  const stack = picture[hook.hook.on];
  const entry = stack[hook.index];
  const { steps } = entry;
  const action = pick(hook.actions);
  const fits = !whyActionUnsupported(type, hook.hook.on);
  const take = () => stack.splice(hook.index, 1)[0];
  const place = (on) => {
    const index = pick([...picture[on].keys()]) ?? 0;
    return [placeHook(app, hook, on, index), () => picture[on].splice(index, 0, take())];
  };
  const agent = pick([undefined, ...app.agents.map(({ id }) => id)]);
  const to = pick([...steps.keys()]);
  return [
    ...anywhere,
    () => place(hook.hook.on),
    () => !whyHookUnsupported(hook.hook, event) && place(event),
    () => [duplicateHook(app, hook), () => stack.splice(hook.index, 0, entry)],
    () => [switchHook(hook), () => Object.assign(entry, { enabled: !entry.enabled })],
    () => [removeHook(hook), take],
    () => [assignHook(app, hook, agent), (landed) => arrive({ ...take(), agent })(landed)],
    () => fits && [addAction(file, hook, choice, action), () => steps.splice(action.index + 1, 0, step)],
    () => fits && [replaceAction(file, action, choice), () => steps.splice(action.index, 1, step)],
    () => [copyAction(file, action), () => steps.splice(action.index, 0, action.step)],
    () => steps.length > 1 && [removeAction(file, action), () => steps.splice(action.index, 1)],
    () => [
      moveAction(action, to),
      (landed) => {
        expect(landed.index).toBe(to);
        steps.splice(to, 0, ...steps.splice(action.index, 1));
      },
    ],
    () =>
      action.destination && [
        redirectAction(file, action, tool),
        (landed) => {
          expect(landed.destination.tool).toBe(tool);
          steps[action.index] = landed.step;
        },
      ],
  ];
}

test.each(Object.entries({ empty, layered, legacy }))(
  "random gestures on the %s file give the expected app",
  (_, start) => {
    const rolls = fc.array(fc.noBias(fc.nat(9999)), { minLength: 12, maxLength: 12 });
    const property = fc.property(fc.array(rolls, { minLength: 4, maxLength: 8 }), (turns) => {
      let file = { text: start, app: readApp(start).app };
      for (const turn of turns) {
        const dice = [...turn];
        const pick = (list) => list[dice.pop() % list.length];
        const graph = hookGraph(file.app);
        const picture = pictureOf(graph);
        const gesture = pick(gesturesOn(file, graph, picture, pick))();
        if (!gesture) continue;

        const [{ edits, select }, byHand] = gesture;
        const text = applyEdits(file.text, edits);
        const { app, diagnostics } = readApp(text);
        expect(
          diagnostics.filter(({ severity }) => severity === "error"),
          text,
        ).toEqual([]);
        const after = hookGraph(app);
        byHand(select && after.nodeAt(select));
        expect(pictureOf(after), text).toEqual(picture);
        expect(text.startsWith("# Mine.")).toBe(true);
        file = { text, app };
      }
    });
    fc.assert(property, { seed: 4, numRuns: 40, endOnFailure: true });
  },
);
