import { expect, test } from "vitest";
import { stringify } from "yaml";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { readApp } from "@/lib/core/spec/read-app";
import { hookIdsOf, renamedHooks } from "./identity";

const log = (message, more = {}) => ({ action: { type: "log", message }, ...more });
const fileWith = (hooks, tests = []) =>
  stringify({ app: { app_id: "a", name: "A" }, runtime: { hooks }, dev: { tests } });
const read = (hooks, previous = undefined) => readApp(fileWith(hooks), { previous }).app;
const [a, b, c] = [log("a"), log("b"), log("c")];

test.each([
  ["reordered", [b, a], ["turn_end_log_2", "turn_end_log"]],
  ["deleted", [b], ["turn_end_log_2"]],
  ["added in front", [c, a, b], ["turn_end_log_3", "turn_end_log", "turn_end_log_2"]],
  ["moved and edited", [log("b", { priority: 1 }), log("a2")], ["turn_end_log_2", "turn_end_log"]],
  [
    "given another's id",
    [log("c", { id: "turn_end_log_2" }), b, a],
    ["turn_end_log_2", "turn_end_log_3", "turn_end_log"],
  ],
])("unnamed hooks keep their ids when one is %s", (_, hooks, ids) => {
  expect(hookIdsOf(read(hooks, read([a, b])))).toEqual(ids);
});

test("a hook is renamed when its id is new and its action is not", () => {
  const before = read([log("a", { id: "one" }), log("b", { id: "two" }), log("c", { id: "gone" })]);
  const after = read([log("a", { id: "first", priority: 1 }), log("b2", { id: "two" }), log("d", { id: "new" })]);
  expect([...renamedHooks(before, after)]).toEqual([["first", "one"]]);
});

test("tests follow a hook to its new id, and not to its copy", () => {
  const testOf = (id) => [{ name: "one", on: "turn_end", expect: { fired: [id, "two"], refused_by: id } }];
  const file = (id) => fileWith([log("a", { id }), log("b", { id: "two" })], testOf(id));
  expect(applyEdits(file("one"), [{ type: "set", path: "runtime.hooks.0.id", value: "first" }])).toBe(file("first"));
  const copied = applyEdits(file("one"), [{ type: "duplicate", path: "runtime.hooks.0" }]);
  expect(readApp(copied).app.dev.tests).toMatchObject(testOf("one"));

  const named = applyEdits(fileWith([a], testOf("turn_end_log")), [
    { type: "set", path: "runtime.hooks.0.id", value: "x" },
  ]);
  expect(readApp(named).app.dev.tests).toMatchObject(testOf("x"));
});
