import { expect, test } from "vitest";
import { hasWords } from "./has-words";

test.each([
  ["sluice/git", "Git", true],
  ["Light theme", "git", false],
  ["New app", " app  new", true],
  ["New app", "new pack", false],
  ["Overview", "", true],
])("%j with %j typed is listed: %s", (text, typed, isListed) => {
  expect(hasWords(text, typed)).toBe(isListed);
});
