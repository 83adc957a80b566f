import { expect, test } from "vitest";
import { returnOf } from "./call-result";

test.each([
  [' {"id": 7}', { id: 7 }],
  ["[1, 2]", { output: [1, 2] }],
  ["42", { output: "42" }],
  ["[info] done", { output: "[info] done" }],
  ["", { output: "" }],
])("a tool's text %j becomes %j", (text, data) => {
  expect(returnOf({ content: [{ type: "text", text }] })).toEqual({ data });
});

test.each([
  ["Two are overdue.", { count: 2 }, { count: 2, output: "Two are overdue." }],
  ["Cut short.", { output: "a" }, { output: "a", _output: "Cut short." }],
  ['{ "count": 2 }', { count: 2 }, { count: 2 }],
  ["Done", { result: "Done" }, { result: "Done" }],
])("the text %j beside the structured result %j becomes %j", (text, structuredContent, data) => {
  expect(returnOf({ content: [{ type: "text", text }], structuredContent })).toEqual({ data });
});
