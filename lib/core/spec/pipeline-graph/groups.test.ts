import fc from "fast-check";
import { expect, test } from "vitest";
import { isSluiceError } from "@/lib/core/errors";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import type { GestureResult } from "@/lib/core/spec/graph/gesture-result";
import { type Pipeline, pipelineDialect } from "@/lib/core/spec/pipeline/pipeline";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { isGroup } from "@/lib/core/spec/pipeline/step";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { inFormat } from "./formats";
import { layOutPipeline } from "./layout";
import { moveStep, unwrapGroup, wrapStep } from "./move-gestures";
import { partAt, stepOfPart } from "./parts";
import { readUnchecked } from "./read-unchecked";
import { addStep, duplicateStep, followInput, removeStep, renameStep } from "./step-gestures";
import { noSamples } from "./step-samples";
import { listsAmong, sourcesAt } from "./step-sources";

const yaml = `inputs:
  site: string
steps:
  - id: list
    toolName: send_instructions_to_agent
    args:
      agentId: crawler
      instructions: List the pages of {{inputs.site}}
      outputSchema:
        type: object
        properties:
          pages: { type: array, items: { type: object, properties: { url: { type: string } } } }
  - id: each
    type: forEach
    items: "{{steps.list.data.pages}}"
    steps:
      # One line for each page.
      - id: line
        template: "{{index}}: {{item.url}}" # Short.
      - id: note
        template: Checked
  - id: both
    type: parallel
    steps:
      - id: first
        template: "{{steps.each.results[0].line.text}}"
      - id: sign
        template: Regards
  - id: ok
    if: steps.each.results[0].line.text != "steps.each.count" and steps["first"].text and inputs.site
    type: approval
    message: "{{steps.both.first.text}}"
onFailure:
  - id: why
    template: "{{error.message}}"
`;

type Gesture = (pipeline: Pipeline, step: (key: string) => PlacedStep) => GestureResult;

const pipelineOf = (text: string) => readUnchecked(text) as Pipeline;
const keysOf = (text: string) => placedSteps(pipelineOf(text)).map(({ key }) => key);
const errorsOf = (text: string) => readPipeline(text).diagnostics.filter(({ severity }) => severity === "error");
const stepIn = (pipeline: Pipeline, key: string) =>
  placedSteps(pipeline).find((each) => each.key === key) as PlacedStep;
const inside = ({ at }: PlacedStep, index = 0) => ({ list: [...at, "steps"], index });

function after(text: string, gesture: Gesture): string {
  const pipeline = pipelineOf(text);
  return applyEdits(text, gesture(pipeline, (key) => stepIn(pipeline, key)).edits, pipelineDialect);
}

test("a step that is moved out of a loop and back leaves the text as it was", () => {
  const out = after(yaml, (all, step) => moveStep(all, step("each.note").at, { list: ["steps"], index: 0 }));
  expect(keysOf(out).slice(0, 4)).toEqual(["note", "list", "each", "each.line"]);
  expect(after(out, (all, step) => moveStep(all, step("note").at, inside(step("each"), 1)))).toBe(yaml);
});

test("a wrapped step keeps its comments, and ungrouping leaves the text as it was", () => {
  const wrapped = after(yaml, (all, step) => wrapStep(all, step("each.line").at, "parallel"));
  expect(wrapped).toContain("steps:\n          # One line for each page.\n          - id: line\n");
  expect(after(wrapped, (all, step) => unwrapGroup(all, step("each.together").at))).toBe(yaml);
});

test.each([
  ["each.line", "row", /id: line|(?<=\]\.)line/g, (found: string) => found.replace("line", "row")],
  ["each", "pages", /(?<=id: |(?<!")steps\.)each|(?<=\{\{steps\.)each/g, () => "pages"],
  ["first", "top", /(?<=id: |both\.)first|\["first"\]/g, (found: string) => (found === "first" ? "top" : ".top")],
])("renaming %s changes what names it and nothing else", (key, id, places, renamed) => {
  expect(after(yaml, (all, step) => renameStep(all, step(key).at, id))).toBe(yaml.replace(places, renamed));
});

test("an id with a dash is put in brackets in a condition", () => {
  const text = after(yaml, (all, step) => renameStep(all, step("each").at, "per-page"));
  expect(text).toContain('if: steps["per-page"].results[0].line.text != "steps.each.count"');
  expect(readPipeline(text).diagnostics).toEqual([]);
});

test("a rename reaches the items of a loop over another's results, and no step of that id in another loop", () => {
  const text = `steps:
  - { id: a, type: forEach, items: [1], steps: [{ id: x, template: one }] }
  - { id: b, type: forEach, items: "{{steps.a.results}}", steps: [{ id: x, template: "{{item.x.text}}" }, { id: y, template: "{{steps.x.text}}" }] }
`;
  const renamed = after(text, (all, step) => renameStep(all, step("a.x").at, "z"));
  expect(renamed).toBe(text.replace("id: x", "id: z").replace("item.x", "item.z"));
});

test("placeholders and conditions follow an input to its new name", () => {
  const text = after(yaml, (all) => ({ edits: followInput(all, "site", "host"), select: null }));
  expect(text).toBe(yaml.replaceAll("inputs.site", "inputs.host"));
});

test.each<[Gesture, string]>([
  [(all, step) => moveStep(all, step("each.line").at, { list: ["steps"], index: 2 }), "has to stay inside the loop"],
  [(all, step) => moveStep(all, step("first").at, inside(step("each"))), "first reads the results of each"],
  [(all, step) => moveStep(all, step("ok").at, inside(step("both"))), "so it has to run after it"],
  [(all, step) => moveStep(all, step("why").at, { list: ["steps"], index: 0 }), "only on failure"],
  [(all, step) => moveStep(all, step("each").at, inside(step("each"))), "into itself"],
  [(all, step) => wrapStep(all, step("list").at, "forEach"), "from outside a loop"],
  [(all, step) => unwrapGroup(all, step("both").at), "ok reads the output of both"],
  [(all, step) => renameStep(all, step("each.note").at, "list"), "Another step has this id"],
  [(all) => addStep(all, { list: ["steps", 1, "steps", 0, "steps"], index: 0 }, "forEach"), "2 deep at most"],
])("a gesture on a group that would break the pipeline says why not: %#", (gesture, reason) => {
  expect(() => after(yaml, gesture)).toThrow(reason);
});

test("the last step of a loop leaves it empty, and the last step on failure takes its key along", () => {
  const one = after(yaml, (all, step) => removeStep(all, step("each.note").at));
  expect(pipelineOf(after(one, (all, step) => removeStep(all, step("each.line").at))).steps[1]?.steps).toEqual([]);
  expect(after(yaml, (all, step) => removeStep(all, step("why").at))).not.toContain("onFailure");
});

test("a step is offered its item's fields and an agent's answer before any run", () => {
  const pipeline = pipelineOf(yaml);
  const offered = (key: string) =>
    sourcesAt(pipeline, stepIn(pipeline, key), noSamples).filter(({ isRare }) => !isRare);
  const paths = offered("each.line").map(({ path }) => path);
  expect(paths.slice(0, 4)).toEqual(["item.url", "item", "index", "steps.list.data.pages"]);
  expect(listsAmong(offered("each")).map(({ path }) => path)).toEqual(["steps.list.data.pages"]);
  expect(offered("why").map(({ placeholder }) => placeholder)).toEqual(
    expect.arrayContaining(["{{error.message}}", "{{steps.sign.text ?? ''}}", "{{inputs.site}}"]),
  );
});

test("an item's fields come from the list that the last run had", () => {
  const pipeline = pipelineOf(
    `{inputs: {rows: array}, steps: [{id: each, type: forEach, items: "{{inputs.rows}}", steps: [{id: a, template: a}]}]}`,
  );
  const [first] = sourcesAt(pipeline, stepIn(pipeline, "each.a"), {
    ...noSamples,
    inputs: { rows: [{ city: "Oslo" }] },
  });
  expect(first).toMatchObject({ placeholder: "{{item.city}}", sample: "Oslo" });
});

const layoutOf = (pipeline: Pipeline) =>
  layOutPipeline(pipeline, {
    triggers: ["trigger", "webhook"],
    hasInputs: true,
    heightOf: (id) => 54 + 8 * (id.length % 5),
  });

/** Each is given two numbers to choose its step and its place with. */
const gestures: ((all: Pipeline, one: PlacedStep, choice: number) => GestureResult)[] = [
  (all, { at }, choice) => moveStep(all, at, pick(layoutOf(all).gaps, choice)),
  (all, { at }, choice) => moveStep(all, at, pick(layoutOf(all).gaps, choice)),
  (all, { at }, choice) => wrapStep(all, at, pick(["forEach", "parallel"] as const, choice), "{{inputs.site}}"),
  (all, { at, step }) => (isGroup(step) ? unwrapGroup(all, at) : { edits: [], select: at }),
  (all, one) => duplicateStep(all, one),
  (all, { at }, choice) => renameStep(all, at, pick(["note", "a-b", "7up", "天気"], choice)),
  (all, _, choice) => addStep(all, pick(layoutOf(all).gaps, choice), "approval"),
  (_, { at }) => ({ edits: [{ type: "set", path: [...at, "if"], value: "inputs.site" }], select: at }),
];

function pick<Item>(items: readonly Item[], choice: number): Item {
  return items[choice % items.length] as Item;
}

test("any series of gestures leaves a valid pipeline with its comments, laid out with nothing in the way", () => {
  const series = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 3, maxLength: 7 });
  const property = fc.property(fc.boolean(), series, (isJson, choices) => {
    let text = isJson ? inFormat(yaml, "json") : yaml;
    for (const [which, step, choice] of choices) {
      const pipeline = pipelineOf(text);
      const change = unlessRefused(() => pick(gestures, which)(pipeline, pick(placedSteps(pipeline), step), choice));
      if (!change) continue;
      text = applyEdits(text, change.edits, pipelineDialect);
      expect(errorsOf(text).filter(({ message }) => !message.includes("A loop needs a step"))).toEqual([]);
      if (change.select) expect(stepOfPart(pipelineOf(text), partAt(change.select))).toBeDefined();
    }
    if (!isJson) expect(text).toMatch(/# One line for each page\..*# Short\./s);
    expectClearLayout(pipelineOf(text));
  });
  fc.assert(property, { seed: 19, numRuns: 30 });
});

function unlessRefused(gesture: () => GestureResult): GestureResult | undefined {
  try {
    return gesture();
  } catch (error) {
    if (!isSluiceError(error)) throw error;
  }
}

function expectClearLayout(pipeline: Pipeline) {
  const { boxes, lines } = layoutOf(pipeline);
  const frames = ["onFailure", ...placedSteps(pipeline).flatMap(({ step, at }) => (isGroup(step) ? at.join(".") : []))];
  const faults: string[] = [];
  for (const [id, a] of boxes) {
    const reachesInto = (left: number, top: number, right: number, bottom: number) =>
      left < a.x + a.width && right > a.x && top < a.y + a.height && bottom > a.y;
    for (const [other, b] of boxes) {
      const [right, bottom] = [b.x + b.width, b.y + b.height];
      if (other.startsWith(`${id}.`)) {
        const isInside = b.x > a.x && b.y > a.y && right < a.x + a.width && bottom < a.y + a.height;
        if (!isInside) faults.push(`${other} is outside ${id}`);
      } else if (other !== id && !id.startsWith(`${other}.`) && reachesInto(b.x, b.y, right, bottom)) {
        faults.push(`${other} covers ${id}`);
      }
    }
    for (const { from, to, points } of frames.includes(id) ? [] : lines) {
      const crosses = points.some(([x, y], index) => {
        const [nextX, nextY] = points[index + 1] ?? [x, y];
        return reachesInto(Math.min(x, nextX), Math.min(y, nextY), Math.max(x, nextX), Math.max(y, nextY));
      });
      if (crosses) faults.push(`the line from ${from} to ${to} crosses ${id}`);
    }
  }
  expect(faults).toEqual([]);
  expect([...boxes.keys()]).toEqual(expect.arrayContaining(placedSteps(pipeline).map(({ at }) => at.join("."))));
}
