import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSource } from "./parse-source";
import { reparseScalar } from "./reparse-scalar";

const files = [
  "a: tru\nb:\n  - one two # note\n  - 'it''s'\n  - \"x\\ty\"\nc: a:b\nd:\ne: nul#l\n",
  '\uFEFF{"a": "one", b: [x-1, y:z, k: v, -a, ?b, 1e], c: }\r\n',
  "a: |\n  one\nb: one\n  two\nc: !!str 12x\nd: &n .in\n<<: {e: fine, a: lost}\nf: >-\n",
  "- &a one\n- *a\n- ? key\n  : value\n- - 0x\n  - --a\n",
];

function parsedAfresh(text) {
  parseSource("");
  return parseSource(text);
}

test("a text parses the same after any keystrokes as it does afresh", () => {
  const keys = fc.string({ unit: fc.constantFrom(..."elf1 .-_/:#,\"'\n"), maxLength: 2 });
  const stroke = fc.record({ at: fc.nat(100), cut: fc.nat(2), keys });
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.array(stroke, { minLength: 1, maxLength: 3 }), (file, strokes) => {
      let [text, typed] = [file, parsedAfresh(file)];
      for (const { at, cut, keys } of strokes) {
        const start = at % text.length;
        text = text.slice(0, start) + keys + text.slice(start + cut);
        typed = parseSource(text);
      }
      const fresh = parsedAfresh(text);
      expect([typed.tree, typed.problems, typed.node?.range]).toEqual([fresh.tree, fresh.problems, fresh.node?.range]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a keystroke in a value has only that value read", () => {
  const asked = [];
  const tree = reparseScalar(parsedAfresh("a: one\nb: two\n"), "a: ones\nb: two\n", (value) => {
    asked.push(value);
    return parsedAfresh(value).tree;
  });
  expect(asked).toEqual(["ones\n"]);
  expect(tree).toEqual(parsedAfresh("a: ones\nb: two\n").tree);
});
