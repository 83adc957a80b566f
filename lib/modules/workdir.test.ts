import { existsSync, realpathSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { newHome } from "@/test/home";
import { prepareWorkdir, removeWorkdir } from "./workdir";

const home = realpathSync(newHome());
const project = realpathSync(newHome());
const sessionId = "ses_1";
process.env.SLUICE_HOME = home;
symlinkSync(home, path.join(project, "link"));

const prepare = ({ mode, configured, requested, sessionId }) =>
  prepareWorkdir(sessionId, { workdir: configured, workdir_mode: mode }, async (text) => text, requested);

test("auto makes a folder for the session, which goes with it", async () => {
  const workdir = await prepare({ mode: "auto", sessionId });
  expect([workdir, existsSync(workdir ?? "")]).toEqual([path.join(home, "workdirs", sessionId), true]);

  await removeWorkdir({ id: "ses_2", workdir });
  expect(existsSync(workdir ?? "")).toBe(true);
  await removeWorkdir({ id: sessionId, workdir });
  expect(existsSync(workdir ?? "")).toBe(false);
});

test.each([
  [{ mode: "auto", configured: project }, project],
  [{ mode: "auto", configured: "/unused", requested: project }, project],
  [{ mode: "required", requested: `${project}/` }, project],
  [{ mode: "fixed", configured: `${project}/new` }, `${project}/new`],
] as const)("a folder that a person names is used, and never removed (%#)", async (request, expected) => {
  const workdir = await prepare({ ...request, sessionId });
  await removeWorkdir({ id: sessionId, workdir });
  expect([workdir, existsSync(expected)]).toEqual([expected, true]);
});

test("none gives no folder", async () => {
  expect(await prepare({ mode: "none", configured: project, sessionId })).toBeNull();
});

test.each([
  ["needs a working directory", { mode: "required" }],
  ["Set `runtime.workdir`", { mode: "fixed" }],
  ["can't choose its folder", { mode: "fixed", configured: project, requested: project }],
  ["full path", { mode: "auto", requested: "src" }],
  ["There is no folder", { mode: "auto", requested: `${project}/missing` }],
  ["Sluice's own home", { mode: "auto", requested: `${project}/link` }],
  ["Sluice's own home", { mode: "fixed", configured: `${home}/new` }],
] as const)("a folder that can't be used is refused: %s", async (message, request) => {
  await expect(prepare({ ...request, sessionId })).rejects.toThrow(message);
});
