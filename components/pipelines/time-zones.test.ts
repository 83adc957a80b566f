import { expect, test } from "vitest";
import { timeZones } from "./time-zones";

test("a renamed zone is listed once, under its current name, and keeps the same clock", () => {
  const zones = timeZones();
  const names = zones.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["Asia/Kolkata", "Europe/Kyiv", "Asia/Ho_Chi_Minh"]));

  const clock = (timeZone) => new Date("2031-07-01T12:00Z").toLocaleString("en", { timeZone });
  for (const { name, formerName } of zones.filter(({ formerName }) => formerName)) {
    expect(names).not.toContain(formerName);
    expect(clock(name)).toBe(clock(formerName));
  }
});
