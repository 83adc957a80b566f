import { expect, test } from "vitest";
import { valueAt } from "@/lib/core/json";
import { evaluateExpression, parseExpression, pathsIn } from "./expression";

const facts = {
  turn: 6,
  pressure: 0.7,
  tool_failed: false,
  tool: { name: "Bash", params: { command: "npm test", not: 1 }, result: { rows: [{ id: 1 }, { id: 2 }], lint: [] } },
};

test.each([
  ["turn > 5 and pressure > 0.6", true],
  ["turn > 9 || pressure > 0.6 && !tool_failed", true],
  ["not turn == 5", true],
  ["not turn == 6 or True", true],
  ["turn == 6 and not not tool_failed", false],
  ["not(tool_failed) and tool.params.not == 1", true],
  ["1 < turn <= 6 < 7", true],
  ["1 < turn < 3", false],
  ["(1 < turn) == True", true],
  ["turn % 2 == 0 and turn // 4 + 2 * 3 == 7 and -turn < 0", true],
  ["'test' in tool.params.command", true],
  ["tool.name not in ['Read', 'Bash']", false],
  ["tool.name in ('Read', 'Bash')", true],
  ["'command' in tool.params", true],
  ["len(tool.result.rows) == 2 and tool.result.rows[-1]['id'] == 2", true],
  ["tool.result.lint", false],
  ["tool.result.lint == []", true],
  ["tool.result.missing is None and tool.name is not None", true],
  ["tool.result.missing < 1", false],
  ["(tool.result.missing or 3) == 3", true],
  ["turn / 0 > 1", false],
  ["tool.constructor or 'toString' in tool", false],
])("`%s` is %s", (text, expected) => {
  expect(evaluateExpression(text, (path) => valueAt(facts, path))).toBe(expected);
});

test.each([
  ["presure > 0.5", "Did you mean `pressure`?"],
  ["tools.name == 'x'", "Did you mean `tool`?"],
  ["turn = 5", 'Unexpected "="'],
  ["turn >", "Expected expression"],
  ["turn > 1 tools > 2", "one whole expression"],
  ["(turn > 1 tools > 2)", "one whole expression"],
  ["turn not 1", "one whole expression"],
  ["", "one whole expression"],
  ["tool.name.startswith('B')", "The only function"],
  ["tool.params[turn]", "Square brackets"],
  ["(".repeat(3000), "2000 characters"],
])("mistake %# is refused with its cause", (text, message) => {
  expect(() => parseExpression(text)).toThrow(message);
});

test("the paths that an expression reads are listed once each", () => {
  expect(pathsIn("1 < turn < 9 and tool.result.rows[0] != turn")).toEqual([["turn"], ["tool", "result", "rows", "0"]]);
});
