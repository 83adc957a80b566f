import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { includesText, longTextLength, onceForText } from "./long-text";

test("a question about a long text is answered once", () => {
  const text = "a".repeat(longTextLength);
  const answer = vi.fn(() => false);
  expect([onceForText(text, "odd", answer), onceForText(text, "odd", answer)]).toEqual([false, false]);
  expect(answer).toHaveBeenCalledOnce();
});

test("a text that is searched many times gives the answers of a plain search", () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b", "é", "🌊", " "), maxLength: 9 });
  const text = fc.sample(word, { seed: 1, numRuns: 2000 }).join("");
  const agrees = fc.property(word, (part) => includesText(text, part) === text.includes(part));
  fc.assert(agrees, { seed: 2, numRuns: 1000 });
});
