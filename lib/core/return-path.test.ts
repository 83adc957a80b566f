import { expect, test } from "vitest";
import { returnPathOf, signInPath } from "./return-path";

test("a path keeps its query and fragment on its way through the sign-in page", () => {
  const path = "/audit?search=rm+-rf&tool=a%26b#top";
  expect(returnPathOf(new URLSearchParams(signInPath(path).split("?")[1]).get("next"))).toBe(path);
  expect(signInPath("/")).toBe("/login");
});

test.each([
  "https://other.test/apps",
  "//other.test",
  "/\\other.test",
  "/\t/other.test",
  "/.//other.test",
  "/apps/..//other.test",
  "javascript:void(0)",
  "apps",
  "/login/a-token",
  "",
  undefined,
])("%j is no path to return to", (wanted) => {
  expect(returnPathOf(wanted)).toBe("/");
});
