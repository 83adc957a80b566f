import fc from "fast-check";
import { expect, test } from "vitest";
import { readShell, simpleCommandsOf } from "./shell-words";

test.each([
  ["a 1; b 2 && c || d | e & f", ["a 1", "b 2", "c", "d", "e", "f"]],
  ["(cd x; make) && { a; b; }", ["cd x", "make", "a", "b"]],
  ["if a; then b; else c; fi; for x in 1 2; do d; done", ["a", "b", "c", "d"]],
  ["case $x in y) a;; esac; f() { b; }; ! time c", ["a", "b", "c"]],
  ['echo "$(a 1)" `b` <(c)', ["echo $(a 1) `b` <(c)", "a 1", "b", "c"]],
  ["A=1 B=$(b) make >out 2>&1 all <in", ["make all", "b"]],
  ["a # b; c\nd", ["a", "d"]],
  ["cat <<'END'\nrm -rf $(x)\nEND\nls", ["cat", "ls"]],
  ["cat <<END\nrm -rf $(x)\nEND", ["cat", "x"]],
  ["sudo -Eu root env A=1 nohup a", ["sudo -Eu root env A=1 nohup a", "env A=1 nohup a", "nohup a", "a"]],
  ["sudo -uroot a b", ["sudo -uroot a b", "a b"]],
  ["sudo -Euubuntu a b", ["sudo -Euubuntu a b", "a b"]],
  ["timeout -s KILL 5 a -b", ["timeout -s KILL 5 a -b", "a -b"]],
  ["xargs -I {} -n1 a {}", ["xargs -I {} -n1 a {}", "a {}"]],
  ["bash -euo pipefail -c 'a; b'", ["bash -euo pipefail -c a; b", "a", "b"]],
  ["sh <<END\na\nEND", ["sh", "a"]],
  ["eval 'a;' b", ["eval a; b", "a", "b"]],
  ["find . -exec a {} \\; -execdir b {} +", ["find . -exec a {} ; -execdir b {} +", "a {}", "b {}"]],
  ["command -v rm", ["command -v rm"]],
  ["", []],
])("%j runs %j", (text, commands) => {
  expect(simpleCommandsOf(text).map((words) => words.join(" "))).toEqual(commands);
});

test("quotes and escapes are taken off each word", () => {
  expect(simpleCommandsOf(String.raw`\r"m" 'a b' c\ d $'\x41' ""`)).toEqual([["rm", "a b", "c d", "A", ""]]);
});

test.each([
  ["substitutions", `${"a $(".repeat(40)}b${")".repeat(40)}`],
  ["subshells", `${"( ".repeat(5000)}b${" )".repeat(5000)}`],
  ["wrappers", `${"sudo ".repeat(5000)}b`],
])("%s nested past the limit are reported as not read in full", (_, text) => {
  expect(readShell(text).isComplete).toBe(false);
});

test("broken syntax never throws", () => {
  const piece = fc.constantFrom(..."a ;|&(){}<>$`'\"\\\n#".split(""), "eval ", "sh -c ", "<<", "if ", "$((");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => Array.isArray(simpleCommandsOf(pieces.join("")))),
    { seed: 1, numRuns: 2000 },
  );
});
