import { expect, test } from "vitest";
import { relativeWords } from "./relative-time";

test.each([
  [0.5, "in 30m"],
  [0.999, "in 1h"],
  [1.95, "in 2h"],
  [47, "in 47h"],
  [47.9, "in 2d"],
  [71, "in 3d"],
  [24 * 58, "in 58d"],
  [-47, "47h ago"],
  [-24 * 800, "2y ago"],
])("%d hours from now reads as %s", (hours, words) => {
  expect(relativeWords(hours * 3600, false)).toBe(words);
});
