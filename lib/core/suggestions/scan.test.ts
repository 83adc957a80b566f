import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { score, suggestionsFor } from "@/bench/suggestions/score";
import { eventsOf } from "@/bench/suggestions/session-events";
import { append, bash } from "@/bench/suggestions/work";

/** The suggestions for one session of 30 turns. `turnOf` is given a turn's number, and whether it forgets the step. */
function suggest(turnOf, { hooks = [], isOutside = false, turns = 30 } = {}) {
  const yaml = stringify({
    app: { app_id: "shop", name: "Shop" },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {}, workspace: {}, filesystem: {}, http: {} } },
    runtime: { hooks },
  });
  const steps = Array.from({ length: turns }, (_, number) => turnOf(number, number % 10 === 9));
  return suggestionsFor({ yaml, isOutside, sessions: [[...eventsOf(steps, isOutside)]] });
}

const echo = (number) => bash(`echo item-${number}`, `item-${number}\n`);
const withStep = (stepOf) => (number, forgets) => [echo(number), ...(forgets ? [] : [stepOf(number)])];
const hooksOf = ({ yaml }) => parse(yaml).runtime.hooks;
const guard = (condition) => [{ id: "guard", on: "tool_start", condition, action: { type: "gate" } }];

test("on made-up histories, 9 in 10 of the habits are found and at most 1 suggestion in 20 is false", async () => {
  const { planted, suggested, missed, wrong } = await score([14, 20, 21, 29]);
  expect(planted).toBeGreaterThanOrEqual(6);
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(planted / 10);
  expect(wrong.length, wrong.join("\n")).toBeLessThanOrEqual(suggested / 20);
});

test.each([
  ["{{tool.result.stdout}}", (number) => `item-${number}\n`],
  ["{{tool.result.stdout}}\n", (number) => `item-${number}\n\n`],
  ["out: {{tool.result.stdout}}", (number) => `out: item-${number}`],
  ["$ {{tool.params.command}}\n{{tool.result.stdout}}", (number) => `$ echo item-${number}\nitem-${number}\n`],
])("the map %j is inferred from the recorded values", async (content, written) => {
  const [suggestion, ...others] = await suggest(
    withStep((number) => append("workspace.write", "log", written(number))),
  );
  expect(hooksOf(suggestion)[0].action.map).toEqual({ path: "log", content, append: true });
  expect([suggestion.evidence.count, suggestion.evidence.total, others]).toEqual([27, 30, []]);
});

test("a session that is read in parts is counted whole", async () => {
  const turnOf = withStep((number) => append("workspace.write", "log", `item-${number}\n`));
  expect(await suggest(turnOf, { turns: 400 })).toMatchObject([{ evidence: { count: 360, total: 400 } }]);
});

test("a command that carries a value becomes a shell action, which quotes it, and doesn't follow itself", async () => {
  const [suggestion] = await suggest(withStep((number) => bash(`logger "ran echo item-${number}"`)));
  expect(hooksOf(suggestion)[0]).toMatchObject({
    condition: { conditions: [{ type: "tool_name" }, { type: "not" }] },
    action: { type: "shell", command: 'logger "ran {{tool.params.command}}"' },
  });
});

test.each([
  ["runs a recorded value as code", (number) => bash(`bash -c "echo item-${number}"`)],
  [
    "holds a secret",
    (number) => ({
      tool: "http.post",
      params: {
        url: `https://a.example/item-${number}\n`,
        headers: { authorization: `Bearer ghp_${"a1B2c3".repeat(6)}` },
      },
    }),
  ],
])("no pipe is suggested that %s", async (_, stepOf) => {
  expect(await suggest(withStep(stepOf))).toEqual([]);
});

test("an outside agent's writes to its own disk bring no pipe", async () => {
  const turnOf = withStep((number) => append("filesystem.write", "log", `item-${number}\n`));
  expect(await suggest(turnOf, { isOutside: true })).toEqual([]);
});

test.each([
  [{ type: "tool_name", match: "shell.bsah" }, { match: "shell.bash" }],
  [{ type: "param_matches", param: "command", pattern: "^item" }, { pattern: "item" }],
  [{ type: "command_matches", match: "echo goodbye" }, { match: "echo goodbye" }],
])(
  "the idle hook %j is shown with its nearest miss, and not again once its draft is saved",
  async (condition, drafted) => {
    const [suggestion] = await suggest((number) => [echo(number)], { hooks: guard(condition) });
    expect(suggestion).toMatchObject({ kind: "idle_hook", evidence: { calls: [{ outcome: "nearest_miss" }] } });
    expect(hooksOf(suggestion)[0].condition).toMatchObject(drafted);
    const sessions = [
      [
        ...eventsOf(
          Array.from({ length: 30 }, (_, number) => [echo(number)]),
          false,
        ),
      ],
    ];
    expect(await suggestionsFor({ yaml: suggestion.yaml, isOutside: false, sessions })).toEqual([]);
  },
);
