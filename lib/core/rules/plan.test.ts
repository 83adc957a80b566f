import fc from "fast-check";
import { expect, test } from "vitest";
import { hookSchema } from "@/lib/core/spec/hooks/hook";
import { firedIn, plan } from "./plan";

const state = {
  now: 0,
  counts: { turn: 1, tools: 1, messages: 2, tokens: 10, window: 100, maxTurns: 5 },
  tallies: {},
  recentMessages: [],
  session: { id: "ses_1", url: "" },
  tools: [],
};
const moment = { event: "tool_start", call: { tool: { id: "shell.bash" }, params: Object.freeze({ trail: "" }) } };

const sketches = fc.array(
  fc.record({
    on: fc.constantFrom("tool_start", "tool_start", "tool_end"),
    priority: fc.integer({ min: -1, max: 2 }),
    enabled: fc.boolean(),
    does: fc.constantFrom("rewrite", "rewrite", "rewrite", "nothing", "gate"),
  }),
  { maxLength: 15 },
);

const hookFrom = ({ does, ...fields }, index) =>
  hookSchema.parse({
    ...fields,
    id: String(index),
    condition: { type: does === "nothing" ? "never" : "always" },
    action:
      does === "gate"
        ? { type: "gate" }
        : { type: "transform_params", set: { trail: `{{tool.params.trail}}${index},` } },
  });

test("hooks fire by priority and then file order, each on the last one's rewrite, and none after a gate", () => {
  fc.assert(
    fc.property(sketches, (list) => {
      const numbered = list.map((sketch, index) => ({ ...sketch, id: String(index) }));
      const inOrder = [-1, 0, 1, 2].flatMap((priority) =>
        numbered.filter((h) => h.priority === priority && h.on === "tool_start"),
      );
      const live = inOrder.filter(({ enabled, does }) => enabled && does !== "nothing");
      const gateAt = live.findIndex(({ does }) => does === "gate");
      const due = gateAt < 0 ? live : live.slice(0, gateAt + 1);

      const decided = plan(list.map(hookFrom), moment, state);
      expect(decided.decisions.map(({ hookId }) => hookId)).toEqual(inOrder.map(({ id }) => id));
      expect(firedIn(decided).map(({ hookId }) => hookId)).toEqual(due.map(({ id }) => id));
      expect(decided.rewritten.params.trail).toBe(
        due.map(({ id, does }) => (does === "gate" ? "" : `${id},`)).join(""),
      );
    }),
    { seed: 11, numRuns: 300 },
  );
});

test("a cooldown ends exactly when its time is up", () => {
  const hooks = [hookSchema.parse({ id: "h", on: "tool_start", cooldown: 2, action: { type: "gate" } })];
  const at = (now) =>
    plan(hooks, moment, { ...state, now, tallies: { h: { fires: 1, lastFiredAt: 1000 } } }).decisions[0].type;
  expect([at(2999), at(3000)]).toEqual(["skipped", "fired"]);
});

test("hooks that copy too much between them fail by name, and one that copies little still runs", () => {
  const logging = (message, id) => hookSchema.parse({ id: `${id}`, on: "tool_end", action: { type: "log", message } });
  const hooks = [...Array(999).fill("{{tool.params.command}}"), "{{tool.name}}"].map(logging);
  const call = { ...moment.call, params: { command: "x".repeat(2 ** 20) } };

  const actions = firedIn(plan(hooks, { event: "tool_end", call }, state)).map(({ action }) => action);

  expect(actions.map(({ type }) => type)).toEqual([...Array(32).fill("log"), ...Array(967).fill("broken"), "log"]);
  expect(actions[32].error).toContain("32 MiB");
});
