import { expect, test } from "vitest";
import { parse } from "yaml";
import { inFormat, prettyPrinted } from "./formats";

test("converting keeps misspelt keys, other spellings and empty values as they were written", () => {
  const written = {
    Name: "digest",
    recurence: { cron: "0 8 * * *" },
    timezone: null,
    steps: [{ id: "tell", toolname: "notify_user", note: [1, true], args: { message: "Hi", mesage: "007" } }],
  };
  const json = JSON.stringify(written);
  expect(parse(inFormat(json, "yaml"))).toEqual(written);
  expect(JSON.stringify(JSON.parse(inFormat(inFormat(json, "yaml"), "json")))).toBe(json);
  expect(JSON.parse(prettyPrinted(json))).toEqual(written);
});
