import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { longTextLength } from "@/lib/core/long-text";
import { compilePattern } from "./pattern";
import { requiredWordsOf } from "./required-words";

const pieces = String.raw`a b s K ab ( ) (?: (?i) (?i: (?P<n> | * + ? {0} {0,2} {b} [ab] []a] [^a] [[:alpha:]|] \x61 \141 \pL \b \| \( . ^ $ \Qa|\E`;
const sources = fc.array(fc.constantFrom(...pieces.split(" ")), { maxLength: 8 }).map((all) => all.join(""));
const texts = fc.array(fc.constantFrom(..."abABsſkKİ|( {}"), { maxLength: 6 }).map((all) => all.join(""));

function compiledOrNone(source) {
  try {
    return RE2JS.compile(source);
  } catch {
    return undefined;
  }
}

test("a long text matches a pattern exactly when RE2 says that it does", () => {
  const agrees = fc.property(sources, texts, (source, start) => {
    const expression = compiledOrNone(source);
    fc.pre(expression !== undefined);
    const text = start.padEnd(longTextLength, "#");
    expect(compilePattern(source).test(text)).toBe(expression.test(text));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1500 });
});

test.each([
  [String.raw`(?i)\bDROP\s+(table|view)`, "drop the view", true],
  [String.raw`(?i)\bDROP\s+(table|view)`, "drop the index", false],
  ["colou?r|shade", "color", true],
  ["colou?r|shade", "tint", false],
])("the words of %s are in '%s': %s", (source, text, expected) => {
  expect(requiredWordsOf(source)((word) => text.includes(word))).toBe(expected);
});
