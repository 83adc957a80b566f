import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { check } from "./check";

const folder = mkdtempSync(join(tmpdir(), "sluice-check-"));
const valid = "app: {app_id: desk, name: Desk}\nagents: [{id: main, brain: {provider: demo}}]\n";
afterAll(() => rmSync(folder, { recursive: true }));

async function run(content, options = {}, others = []) {
  const file = join(folder, "desk.yaml");
  writeFileSync(file, content);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  await check([file, ...others], options);
  const outcome = { output: log.mock.calls.join("\n").replaceAll(file, "desk.yaml"), code: process.exitCode ?? 0 };
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return outcome;
}

test("a clean file passes in silence", async () => {
  expect(await run(valid)).toEqual({ output: "", code: 0 });
});

test("a warning is printed, and fails only with --strict", async () => {
  const output = "desk.yaml:3:1: warning: Sluice doesn't have `flow`, so it is ignored.";
  expect(await run(`${valid}flow: {}`)).toEqual({ output, code: 0 });
  expect(await run(`${valid}flow: {}`, { strict: true })).toEqual({ output, code: 1 });
});

test("--json lists each diagnostic with its file", async () => {
  const { output, code } = await run(`${valid}runtime: {timeout: -1}`, { json: true });
  expect(JSON.parse(output)).toMatchObject([
    { file: "desk.yaml", severity: "error", path: "runtime.timeout", line: 3 },
  ]);
  expect(code).toBe(1);
});

test("a file in another encoding is refused, saying so", async () => {
  const outcome = await run(Buffer.from(`\uFEFF${valid}`, "utf16le"));
  expect(outcome).toEqual({ output: expect.stringContaining("not UTF-8"), code: 1 });
});

test("an app is read with the built-in packs and the pack files beside it, and a pack's mistake names its file", async () => {
  const pack = join(folder, "rules.yaml");
  const listing = (packs) => `${valid}runtime: {packs: [${packs}]}`;
  writeFileSync(pack, "pack: {name: rules}\nhooks: [{id: a, action: {type: log, message: Hi}}]");
  expect(await run(listing("rules, sluice/git"), {}, [pack])).toEqual({ output: "", code: 0 });
  expect((await run(listing("rules, sluice/gti"))).output.split("\n")).toEqual([
    "desk.yaml:3:19: error: There is no pack `rules`. Give its file along with this one.",
    "desk.yaml:3:26: error: There is no pack `sluice/gti`. Did you mean `sluice/git`?",
  ]);

  writeFileSync(pack, "pack: {name: rules}\nhooks: [{id: a, action: {type: lgo}}]");
  expect((await run(listing("rules"), {}, [pack])).output.split("\n")).toEqual([
    `desk.yaml:3:19: error: In ${pack}:2:32: Unknown action \`lgo\`. Did you mean \`log\`?`,
    `${pack}:2:32: error: Unknown action \`lgo\`. Did you mean \`log\`?`,
  ]);
});
