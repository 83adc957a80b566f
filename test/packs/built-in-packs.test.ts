import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { dryRun } from "@/lib/core/simulation/dry-run";
import { sampleSchema } from "@/lib/core/spec/hook-tests";
import { readApp } from "@/lib/core/spec/read-app";
import { readBuiltInPacks } from "@/lib/host/built-in-packs";

const texts = await readBuiltInPacks();
const file = { app: { app_id: "all", name: "All packs" }, runtime: { packs: texts.map(({ name }) => name) } };
const { app, diagnostics } = readApp(JSON.stringify(file), { packs: { texts } });
if (!app) throw new Error(JSON.stringify(diagnostics));
const given = { cwd: "/home/dev/shop", branch: "topic" };
const outcomeOf = (tool, params) =>
  dryRun(app, allToolsOf(app), sampleSchema.parse({ tool, params, given })).outcome.type;

// These are only judged. None is run.
const [, ...groups] = readFileSync(new URL("commands.txt", import.meta.url), "utf8")
  .trim()
  .split("\n\n");

test.each(groups.map((group) => group.split("\n")).map(([outcome, ...commands]) => [commands[0], outcome, commands]))(
  "`%s` and the commands of its kind: %s",
  (_, outcome, commands) => {
    expect(commands.filter((command) => `[${outcomeOf("Bash", { command })}]` !== outcome)).toEqual([]);
  },
);

test.each([
  ["Read", { file_path: "/home/dev/shop/api/../.env.production" }, "refused"],
  ["Grep", { pattern: "KEY", path: "/home/dev/.ssh" }, "refused"],
  ["Edit", { file_path: "/home/dev/shop-old/a.ts" }, "asks"],
  ["Write", { file_path: "/home/dev/shop/.claude/settings.local.json" }, "asks"],
  ["mcp__postgres__query", { sql: "DELETE FROM orders" }, "asks"],
  ["Read", { file_path: "/home/dev/shop/.env.example" }, "runs"],
  ["Write", { file_path: "/home/dev/shop/src/a.ts" }, "runs"],
])("%s with %j: %s", (tool, params, outcome) => {
  expect(outcomeOf(tool, params)).toBe(outcome);
});
