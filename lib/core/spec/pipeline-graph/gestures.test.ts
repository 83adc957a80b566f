import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { callUser, notifyUser } from "@/lib/core/catalog/contact-tools";
import type { ScheduleView } from "@/lib/core/events/run-records";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import type { GestureResult } from "@/lib/core/spec/graph/gesture-result";
import { type Pipeline, pipelineDialect, type Timing } from "@/lib/core/spec/pipeline/pipeline";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { type PlacedStep, placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { dataLinks } from "./data-links";
import { inFormat, prettyPrinted } from "./formats";
import { moveStep, wrapStep } from "./move-gestures";
import { readUnchecked } from "./read-unchecked";
import { starters } from "./starters";
import { addPlaceholder, addStep, changeTool, duplicateStep, removeStep, renameStep } from "./step-gestures";
import { sourcesAt } from "./step-sources";
import { scheduleKindOf, timingEdits, withScheduleKind } from "./timing-gestures";
import { upcomingRuns } from "./upcoming-runs";
import { timingInWords } from "./wording";

const yaml = `# Mine.
steps:
  - id: a
    template: one # Stays.
  - id: ab
    template: "{{steps.a.text}} steps.a.text {{ steps[a].text ?? ' steps.a' }}"
  - id: tell
    toolName: notify_user
    args:
      title: Hello
      message: "{{steps.ab.text}} {{steps.a.text}}"
`;

type Gesture = (pipeline: Pipeline, last: PlacedStep) => GestureResult;

const pipelineOf = (text: string) => readUnchecked(text) ?? { steps: [] };
const stepsOf = (text: string) => pipelineOf(text).steps;
const at = (index: number) => ["steps", index];
const gap = (index: number) => ({ list: ["steps"], index });
function textAfter(text: string, gesture: Gesture): string {
  const pipeline = pipelineOf(text);
  return applyEdits(text, gesture(pipeline, placedSteps(pipeline).at(-1) as PlacedStep).edits, pipelineDialect);
}

describe.each<[string, Gesture, string]>([
  ["adding a reader", (pipeline) => addStep(pipeline, gap(1), notifyUser, "{{steps.a.text}}"), "a notify ab tell"],
  ["adding a template", (pipeline) => addStep(pipeline, gap(3), "template"), "a ab tell compose"],
  ["adding an approval", (pipeline) => addStep(pipeline, gap(2), "approval"), "a ab approve tell"],
  ["duplicating", (pipeline, last) => duplicateStep(pipeline, last), "a ab tell tell_copy"],
  ["removing", (pipeline) => removeStep(pipeline, at(2)), "a ab"],
  ["renaming", (pipeline) => renameStep(pipeline, at(0), "first"), "first ab tell"],
  ["wrapping", (pipeline) => wrapStep(pipeline, at(1), "parallel"), "a together tell"],
  ["changing the tool", (_, last) => changeTool(last, callUser), "a ab tell"],
  ["feeding", (_, last) => addPlaceholder(last, ["args", "title"], "{{steps.a.text}}"), "a ab tell"],
])("%s", (_, gesture, ids) => {
  test("leaves YAML valid, with its comments", () => {
    const text = textAfter(yaml, gesture);
    expect(readPipeline(text).diagnostics).toEqual([]);
    expect(stepsOf(text).map(({ id }) => id)).toEqual(ids.split(" "));
    expect(text).toMatch(/^# Mine\.\n.*# Stays\./s);
  });

  test.each([2, "\t"])("leaves JSON laid out as it was, with the indent %j", (indent) => {
    const asJson = (text: string) => JSON.stringify(parse(text), null, indent).replaceAll("\n", "\r\n");
    expect(textAfter(asJson(yaml), gesture)).toBe(asJson(textAfter(yaml, gesture)));
  });
});

test("a new id reaches placeholders, and no text that only looks like one", () => {
  const [, reader] = stepsOf(textAfter(yaml, (pipeline) => renameStep(pipeline, at(0), "z")));
  expect(reader?.template).toBe("{{steps.z.text}} steps.a.text {{ steps[z].text ?? ' steps.a' }}");
});

test("a new id leaves alone a longer one that starts with the old, in any script", () => {
  const text = `steps: [{id: 天, template: a}, {id: 天気, template: b}, {id: c, template: "{{steps.天.text}} {{steps.天気.text}}"}]`;
  const reader = stepsOf(textAfter(text, (pipeline) => renameStep(pipeline, at(0), "sky"))).at(-1);
  expect(reader?.template).toBe("{{steps.sky.text}} {{steps.天気.text}}");
});

test.each<[Gesture, string]>([
  [(pipeline) => moveStep(pipeline, at(2), gap(1)), "tell reads the output of ab"],
  [(pipeline) => moveStep(pipeline, at(0), gap(3)), "ab reads the output of a"],
  [(pipeline) => renameStep(pipeline, at(0), "tell"), "Another step has this id"],
  [(pipeline) => renameStep(pipeline, at(0), "a b"), "letters, digits"],
  [(_, last) => addStep({ steps: Array(25).fill(last.step) }, gap(0), "template"), "25 steps at most"],
])("a gesture that would break the pipeline says why not: %#", (gesture, reason) => {
  expect(() => textAfter(yaml, gesture)).toThrow(reason);
});

test("a step whose arguments are missing is still drawn, and can be taken out again", () => {
  const text = textAfter("", (pipeline) => addStep(pipeline, gap(0), notifyUser));
  expect(readPipeline(text).pipeline).toBeNull();
  expect(stepsOf(text)).toEqual([{ id: "notify", toolName: "notify_user" }]);
  expect(readUnchecked(textAfter(text, (pipeline) => removeStep(pipeline, at(0))))).toEqual({ steps: [] });
});

test("a long line of data runs outside a short one", () => {
  expect(dataLinks(stepsOf(yaml))).toEqual([
    { from: 0, to: 1, lane: 1 },
    { from: 0, to: 2, lane: 1 },
    { from: 1, to: 2, lane: 0 },
  ]);
});

test("a step is offered the fields of earlier steps, the nearest first, with what a run gave", () => {
  const pipeline = pipelineOf(yaml);
  const sources = sourcesAt(pipeline, placedSteps(pipeline)[2] as PlacedStep, {
    inputs: {},
    outputs: new Map([["a", { text: "one" }]]),
  });
  expect(sources.map(({ placeholder, sample }) => [placeholder, sample])).toEqual([
    ["{{steps.ab.text}}", undefined],
    ["{{steps.a.text}}", "one"],
  ]);
});

test.each(starters)("the starter $name is valid in both formats", ({ text }) => {
  expect(readPipeline(text).diagnostics).toEqual([]);
  expect(readPipeline(inFormat(text, "json")).pipeline).toEqual(readPipeline(text).pipeline);
});

test("text that looks like a number is the same text in the other format", () => {
  const text = "steps: [{id: tell, toolName: notify_user, args: {title: 1.10, message: +4712345678}}]";
  expect(readPipeline(inFormat(text, "json")).pipeline?.steps[0]?.args).toEqual({
    title: "1.10",
    message: "+4712345678",
  });
});

test("broken JSON is kept as it is", () => {
  expect(prettyPrinted('{"steps": [{"id": "a"')).toBe('{"steps": [{"id": "a"');
});

test("JSON on one line is laid out, and a text that someone laid out is left alone", () => {
  expect(prettyPrinted(JSON.stringify(parse(yaml)))).toBe(inFormat(yaml, "json"));
  for (const text of [yaml, JSON.stringify(parse(yaml), null, "\t")]) expect(prettyPrinted(text)).toBe(text);
});

test("each kind of schedule converts to every other without leaving a problem", () => {
  const scheduleKinds = ["by hand", "once", "interval", "calendar"] as const;
  let text = yaml;
  for (const scheduleKind of scheduleKinds.flatMap((from) => scheduleKinds.flatMap((to) => [from, to]))) {
    const before = readUnchecked(text) ?? {};
    text = applyEdits(text, timingEdits(before, withScheduleKind(before, scheduleKind, "Asia/Tokyo")), pipelineDialect);
    expect([scheduleKindOf(readUnchecked(text) ?? {}), readPipeline(text).diagnostics]).toEqual([scheduleKind, []]);
  }
});

test.each<[Timing, string]>([
  [{ recurrence: { everySeconds: 86_400 } }, "Every day"],
  [{ recurrence: { everySeconds: 5400 } }, "Every 90 minutes"],
  [{ recurrence: { cron: "30 7 * * *", timezone: "Asia/Tokyo" } }, "Every day at 07:30 (Asia/Tokyo)"],
  [{ delaySeconds: 7200 }, "Once, after 2 hours"],
])("%j reads as %s", (timing, words) => {
  expect(timingInWords(timing)).toBe(words);
});

describe("the next runs of a schedule that has run seven times", () => {
  const timing = { delaySeconds: 60, recurrence: { everySeconds: 3600, maxRuns: 9 } };
  const progress = { timedAt: "2031-03-04T03:19:00Z", nextRunAt: "2031-03-04T10:20:00Z", runsStarted: 7 };
  const withMaxRuns = (maxRuns?: number) => ({ ...timing, recurrence: { everySeconds: 3600, maxRuns } });
  function preview(edited: Timing, state = {}) {
    const schedule = { timing, status: "active", ...progress, ...state } as ScheduleView;
    const { status, times } = upcomingRuns(edited, schedule, new Date("2031-03-04T10:00:00Z"));
    return [status, ...times.map((at) => at.toISOString().slice(11, 16))];
  }

  test("keep their times until the timetable is edited", () => {
    expect(preview(timing)).toEqual(["active", "10:20", "11:20"]);
    expect(preview(withMaxRuns(undefined))).toEqual(["active", "10:20", "11:20", "12:20", "13:20", "14:20"]);
    expect(preview({ ...timing, delaySeconds: 120 })).toEqual(["active", "10:02", "11:02"]);
  });

  test("count those seven toward a new maxRuns", () => {
    expect(preview(withMaxRuns(8))).toEqual(["active", "10:20"]);
    expect(preview(withMaxRuns(3))).toEqual(["finished"]);
  });

  test("are none while it is paused, and count afresh when a finished one is retimed", () => {
    const edited = { ...withMaxRuns(2), delaySeconds: 120 };
    expect(preview(edited, { status: "paused", nextRunAt: null })).toEqual(["paused"]);
    expect(preview(edited, { status: "finished", nextRunAt: null })).toEqual(["active", "10:02", "11:02"]);
  });
});
