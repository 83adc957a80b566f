import { expect, test } from "vitest";
import type { Json } from "@/lib/core/json";
import type { Input } from "@/lib/core/spec/pipeline/inputs";
import { readTypedInputs, textOfInput } from "./typed-inputs";

function read(type: Input["type"], text: string) {
  const { values, problems } = readTypedInputs({ value: { type } }, { value: text });
  return problems.get("value") ?? values.value;
}

test.each<[Input["type"], string, Json]>([
  ["string", " 007 ", " 007 "],
  ["string", " ", "This input is required."],
  ["number", " 2.5 ", 2.5],
  ["number", "two", "Enter a number, such as 3 or 0.5."],
  ["array", "a\r\n\r\n b \r\n", ["a", "b"]],
  ["array", '[1, {"a": 2}]', [1, { a: 2 }]],
  ["array", "[1, 2", "This isn't valid JSON. Fix it, or write one item on each line."],
  ["object", "[]", "This must be a map, not a list."],
])("a %s typed as %j gives %j", (type, text, expected) => {
  expect(read(type, text)).toEqual(expected);
});

test.each<[Json[]]>([[[]], [["a", "b"]], [["1", 1]], [["[x]"]], [[" a"]], [["a\nb"]], [[""]]])(
  "the default %j is shown as text that gives it back",
  (value) => {
    expect(read("array", textOfInput(value))).toEqual(value);
  },
);
