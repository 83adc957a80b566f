import { expect, test } from "vitest";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import { toolsThatStartRuns } from "@/lib/core/catalog/pipelines";
import { readPipeline } from "./read-pipeline";

const say = (id, template = "Hello", more = {}) => ({ id, template, ...more });
const each = (id, steps, more = {}) => ({ id, type: "forEach", items: [1], steps, ...more });
const both = (id, steps, more = {}) => ({ id, type: "parallel", steps, ...more });
const confirm = (more) => ({ id: "ok", type: "approval", message: "Go?", ...more });
const read = (file) => readPipeline(JSON.stringify(Array.isArray(file) ? { steps: file } : file));
const steps = [say("a")];
const outputSchema = { type: "object", properties: { risky: { type: "boolean" } } };
const ask = {
  id: "ask",
  toolName: "send_instructions_to_agent",
  args: { agentId: "x", instructions: "y", outputSchema },
};

test.each([
  ["groups three deep", [each("x", [both("y", [each("z", steps)])])], "Step `z`: Loops and parallel groups go 2 deep"],
  [
    "26 steps, some in a loop",
    [
      each(
        "x",
        Array.from({ length: 25 }, (_, n) => say(`s${n}`)),
      ),
    ],
    "25 steps at most",
  ],
  ["a loop with no items", [each("x", steps, { items: undefined })], "needs `items`"],
  ["items without braces", [each("x", steps, { items: "inputs.urls" })], "or a placeholder that gives one"],
  ["empty items", [each("x", steps, { items: "" })], "such as `{{inputs.urls}}`."],
  ["a group with no type", [{ id: "x", steps }], "set `type` to `forEach` or `parallel`"],
  ["a key of another kind", [confirm({ retries: 1 })], "An approval step takes no `retries`"],
  ["an id that hides an earlier step", [say("a"), each("x", steps)], "An earlier step has this id"],
  ["two branches with one id", [both("x", [say("a"), say("a")])], "An earlier step has this id"],
  ["a branch that reads another", [both("x", [say("a"), say("b", "{{steps.a.text}}")])], "runs at the same time"],
  ["a step read outside its loop", [each("x", steps), say("b", "{{steps.a.text}}")], "`steps.x.results[0].a`"],
  ["an if on a later step", [say("a", "", { if: "steps.b.text" }), say("b")], "has not run by then"],
  ["an if in braces", [say("a"), say("b", "", { if: "{{steps.a.text}}" })], "without braces"],
  ["an if with a hook's name", [say("a", "", { if: "turn > 1" })], "Unknown name `turn`"],
  ["an if on an id with a dash", [say("my-step"), say("b", "", { if: "steps.my-step.text" })], 'steps["my-step"]'],
  ["an if on an item outside a loop", [say("a", "", { if: "item.ok" })], "not inside a `forEach`"],
  ["a misspelt input", { inputs: { urls: "array" }, steps: [say("a", "{{inputs.ulrs}}")] }, "Did you mean `urls`?"],
  ["a default of another type", { inputs: { n: { type: "array", default: 1 } }, steps }, "must be a list"],
  ["a schedule with a required input", { inputs: { n: "number" }, delaySeconds: 9, steps }, "Give it a `default`"],
  ["a check with no secret", { trigger: { webhook: { auth: "signature" } }, steps }, "needs `signature_secret`"],
  ["approvers that are no one", [confirm({ approvers: "bosses" })], "`approvers`"],
  ["a wait of a year", [confirm({ timeout: "365d" })], "`timeout` must be at most"],
  ["a mistake in onFailure", { steps, onFailure: [say("b", "{{error.mesage}}")] }, "Did you mean `message`?"],
])("%s is refused", (_, file, message) => {
  const { pipeline, diagnostics } = read(file);
  expect(pipeline).toBeNull();
  expect(diagnostics.map((each) => each.message).join("\n")).toContain(message);
});

const reader = say("b", "{{steps.a.text}}");
test.each([
  ["a step with an if", [say("a", "", { if: "true" }), reader], "may be skipped"],
  ["a branch that may fail", [both("x", steps, { continueOnError: true }), reader], "may be skipped"],
  ["a step from onFailure", { steps, onFailure: [reader] }, "may be skipped"],
  ["a field that outputSchema lacks", [ask, say("b", "", { if: "steps.ask.data.riksy" })], "Did you mean `risky`?"],
])("reading %s is a warning", (_, file, message) => {
  expect(read(file).diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining(message) }]);
});

test("a fallback, a branch read by its id, an id in two loops and a typed default are accepted", () => {
  const { pipeline, diagnostics } = read({
    inputs: { n: { type: "number", default: "5" } },
    steps: [
      each("one", [say("line", "{{item}}")]),
      each("two", [{ id: "line", toolName: "read_agent_output", args: { agentId: "x", limit: "{{index}}" } }]),
      both("x", [say("a"), say("maybe", "", { if: "inputs.n > 1" })]),
      say("b", "{{steps.a.text}} {{steps.maybe.text ?? ''}} {{steps.one.results[0].line.text}}"),
    ],
  });
  expect([diagnostics, pipeline.inputs.n.default]).toEqual([[], 5]);
});

test("the tools' schemas don't refer to themselves", () => {
  for (const tool of toolsThatStartRuns) expect(JSON.stringify(inputSchemaOf(tool))).not.toContain("$ref");
});
