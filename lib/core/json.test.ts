import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluateExpression } from "./expression/expression";
import { jsonText, parseJson, readJsonText } from "./json";

test("an integer above 2^53 keeps its digits, and nothing else changes", () => {
  const text = String.raw`{"id":9007199254740993,"low":[-18446744073709551617],"safe":9007199254740991,"text":"9007199254740993","in":"\" 9007199254740993","__proto__":0.1234567890123456}`;
  const value = readJsonText(text);
  expect(value).toMatchObject({ id: 9007199254740993n, low: [-18446744073709551617n], safe: 9007199254740991 });
  expect(jsonText(value)).toBe(text);
  expect(parseJson("{9007199254740993: 1}")).toBeUndefined();
});

test("any value beside a big integer is written and read back as it was", () => {
  const roundTrip = fc.property(fc.jsonValue(), fc.bigInt({ min: 2n ** 53n }), (value, integer) => {
    const text = `[${JSON.stringify(value)},${integer}]`;
    expect(jsonText(readJsonText(text))).toBe(text);
  });
  fc.assert(roundTrip, { seed: 1 });
});

test.each([
  ["tool.id == 9007199254740993", true],
  ["tool.id == 9007199254740992", false],
  ["tool.id > 9007199254740992 and tool.id > 1.5", true],
  ["tool.id % 10 == 3 and -tool.id == -9007199254740993", true],
  ["tool.id // 0 == None", true],
])("for a big integer, `%s` is %s", (expression, holds) => {
  expect(evaluateExpression(expression, () => 9007199254740993n)).toBe(holds);
});
