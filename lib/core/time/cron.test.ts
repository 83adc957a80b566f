import { expect, test } from "vitest";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { nextCronTime } from "./cron";

function times(line, zone, from, count) {
  let after = new Date(`${from}Z`);
  return Array.from({ length: count }, () => {
    after = nextCronTime(line, zone, after.getTime());
    return after.toISOString().slice(8, 16);
  }).join(" ");
}

test.each([
  ["30 2,14 * * *", "Europe/Oslo", "2027-03-27T13:00", "27T13:30 28T01:00 28T12:30 29T00:30"],
  ["30 2,14 * * *", "Europe/Oslo", "2027-10-30T12:00", "30T12:30 31T00:30 31T13:30 01T01:30"],
  ["0,30 2,3 * * *", "Europe/Oslo", "2027-03-28T00:00", "28T01:00 28T01:30 29T00:00"],
  ["30 * * * *", "Europe/Oslo", "2027-03-28T00:00", "28T00:30 28T01:30 28T02:30"],
  ["*/30 * * * *", "Europe/Oslo", "2027-10-30T23:45", "31T00:00 31T00:30 31T01:00 31T01:30 31T02:00"],
  ["0 0 * * *", "America/Santiago", "2027-09-04T00:00", "04T04:00 05T04:00 06T03:00"],
  ["45 1 * * *", "Australia/Lord_Howe", "2027-04-03T00:00", "03T14:45 04T15:15"],
  ["0 9 * * *", "BST", "2027-06-01T00:00", "01T03:00 02T03:00"],
])("%s in %s from %s is due at %s", (line, zone, from, expected) => {
  expect(times(line, zone, from, expected.split(" ").length)).toBe(expected);
});

const read = (timezone, options) =>
  readPipeline(
    JSON.stringify({
      recurrence: { cron: "0 9 * * *", timezone },
      steps: [{ id: "say", type: "template", template: "x" }],
    }),
    options,
  ).diagnostics.map(({ message }) => message);

test.each([
  ["BST", "Europe/London"],
  ["est", "America/New_York"],
  ["IST", "Asia/Kolkata"],
  ["CEST", "Europe/Paris"],
])("the abbreviation %s is refused, suggesting %s", (zone, meant) => {
  expect(read(zone)).toEqual([expect.stringContaining(meant)]);
});

test("a full name is accepted, and so is an abbreviation in a pipeline that is stored", () => {
  expect([read("UTC"), read("Europe/London"), read("BST", { isStored: true })]).toEqual([[], [], []]);
});
