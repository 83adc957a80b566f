import { beforeAll, expect, test } from "vitest";
import { limits } from "@/lib/core/limits";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { db } from "@/lib/store/db";
import { putCredential } from "@/lib/store/settings/credentials";
import { useDatabase } from "@/test/database";
import { deleteApp, getApp, getAppVersion, listApps, listAppVersions, saveApp } from "./apps";

useDatabase();

let owner;
beforeAll(async () => {
  owner = await ensureOwner();
});

const appFile = (id, name = id, brain = "{provider: demo}") =>
  `app:\n  app_id: ${id}\n  name: ${name}\nagents:\n  - id: main\n    brain: ${brain}\n`;
const save = (yaml, options = {}) => saveApp(owner, { yaml, ...options });
const list = (search, page = 1, limit = 25) => listApps(owner, { search, page, limit });

test("an app says whether it has an agent to chat with, and still opens if its text has gone bad", async () => {
  await save("app: {app_id: bare, name: Bare}");
  expect(await getApp(owner, "bare")).toMatchObject({ hasAgents: false });
  await save(appFile("bare"));
  expect(await getApp(owner, "bare")).toMatchObject({ hasAgents: true });

  const versions = { create: { version: 3, yaml: "app: [", authorId: owner.id } };
  await db().app.update({ where: { id: "bare" }, data: { version: 3, versions } });
  expect(await getApp(owner, "bare")).toMatchObject({ yaml: "app: [" });
});

test("each save is a new version, stored as typed", async () => {
  const first = `\uFEFF# From Notepad  \r\n${appFile("typed").replaceAll("\n", "\r\n")}\r\n`;
  expect(await save(first)).toEqual({ appId: "typed", version: 1, diagnostics: [] });
  await save(appFile("typed", "Renamed"));

  expect(await getApp(owner, "typed")).toMatchObject({ version: 2, name: "Renamed" });
  expect((await getAppVersion(owner, "typed", 1)).yaml).toBe(first);
  expect((await listAppVersions(owner, "typed", { page: 1, limit: 25 })).versions).toMatchObject([
    { version: 2, author: "owner@localhost" },
    { version: 1 },
  ]);
});

test("saves at the same moment each get a version of their own", async () => {
  const texts = Array.from({ length: 12 }, (_, index) => appFile("busy", `Take ${index}`));
  const saved = await Promise.all(texts.map((text) => save(text)));

  expect(saved.map(({ version }) => version).sort((a, b) => a - b)).toEqual(texts.map((_, index) => index + 1));
  for (const [index, { version }] of saved.entries()) {
    expect((await getAppVersion(owner, "busy", version)).yaml).toBe(texts[index]);
  }
});

test("of several saves based on one version, one wins and the rest are stale", async () => {
  await save(appFile("raced"));
  const outcomes = await Promise.allSettled([1, 2, 3].map(() => save(appFile("raced"), { replaces: 1 })));
  expect(outcomes.map((outcome) => outcome.reason?.code ?? "saved").sort()).toEqual(["saved", "stale", "stale"]);
});

test("creating an app whose id is taken overwrites nothing", async () => {
  await save(appFile("taken", "Original"));
  await expect(save(appFile("taken", "Other"), { replaces: "none" })).rejects.toMatchObject({ code: "conflict" });
  expect(await getApp(owner, "taken")).toMatchObject({ version: 1, name: "Original" });
});

test("an invalid file stores nothing and says where it is wrong", async () => {
  const yaml = `${appFile("broken")}runtime:\n  max_turns: lots\n`;
  await expect(save(yaml)).rejects.toMatchObject({ code: "invalid", diagnostics: [{ line: 8, severity: "error" }] });
  await expect(getApp(owner, "broken")).rejects.toMatchObject({ code: "not_found" });
});

test("a file for another app is refused at its app_id", async () => {
  await expect(save(appFile("mine"), { appId: "yours" })).rejects.toMatchObject({
    code: "invalid",
    diagnostics: [{ path: "app.app_id", line: 2 }],
  });
});

test("a file past the limit, or with a NUL in it, is refused", async () => {
  await expect(save(`${appFile("big")}#${"x".repeat(limits.fileBytes)}`)).rejects.toMatchObject({ code: "too_large" });
  await expect(save(`${appFile("nul")}# \0\n`)).rejects.toMatchObject({ code: "invalid", diagnostics: [{ line: 7 }] });
});

test.each(["env", "secret"])("an unset {{%s.…}} saves, with a warning at its line", async (root) => {
  const brain = `{provider: openai, model: any, config: {api_key: "{{${root}.NOT_SET_ANYWHERE}}"}}`;
  const { diagnostics } = await save(appFile("keyed", "Keyed", brain));
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 6, message: expect.stringContaining("NOT_SET_") }]);
});

test("a name that is set draws no warning", async () => {
  const brain = '{provider: openai, model: any, config: {api_key: "{{env.PATH}}"}}';
  expect((await save(appFile("keyed", "Keyed", brain))).diagnostics).toEqual([]);
});

test("a stored secret counts only for the apps that may use it", async () => {
  await putCredential({ name: "KEY", apiKey: "value", appId: "keyed", userId: "", provider: null, baseUrl: null });
  const brain = '{provider: openai, model: any, config: {api_key: "{{secret.KEY}}"}}';

  expect((await save(appFile("keyed", "Keyed", brain))).diagnostics).toEqual([]);
  expect((await save(appFile("other", "Other", brain))).diagnostics).toMatchObject([{ severity: "warning" }]);
});

test("a hook gets a warning if it names no pipeline of an admin who has saved the app", async () => {
  const other = await db().user.create({
    data: { id: "other", name: "Other", email: "other@example.com", role: "admin" },
  });
  const { id } = await db().pipeline.create({ data: { id: "pip_1", userId: owner.id, name: "triage", version: 1 } });
  await db().pipeline.create({ data: { id: "pip_2", userId: other.id, name: "digest", version: 1 } });
  const actions = ["triage", id, "{{tool.name}}", "traige", "digest"].map(
    (name) => `          - {type: run_pipeline, name: "${name}"}\n`,
  );
  const hook = "    - on: tool_end\n      action:\n        type: chain\n        actions:\n";
  const yaml = `${appFile("starter")}runtime:\n  hooks:\n${hook}${actions.join("")}`;

  expect((await save(yaml)).diagnostics).toMatchObject([
    { severity: "warning", line: 15, message: expect.stringMatching(/no pipeline `{{tool.name}}`/) },
    { severity: "warning", line: 16, message: expect.stringMatching(/no pipeline `traige`.*Did you mean `triage`/) },
    { severity: "warning", line: 17, message: expect.stringMatching(/no pipeline `digest`.*under Pipelines/) },
  ]);
  expect((await saveApp({ ...owner, id: other.id }, { yaml })).diagnostics).toMatchObject([{ line: 15 }, { line: 16 }]);
  await deleteApp(owner, "starter");
});

test("a deleted app is hidden, keeps its versions, and counts on when it is saved again", async () => {
  await save(appFile("gone"));
  await deleteApp(owner, "gone");

  expect((await list("gone")).apps).toEqual([]);
  expect(await getAppVersion(owner, "gone", 1)).toMatchObject({ version: 1 });
  await expect(save(appFile("gone"), { replaces: 1 })).rejects.toMatchObject({ code: "stale" });
  expect(await save(appFile("gone"), { replaces: "none" })).toMatchObject({ version: 2 });
});

test("the list is paged, and searches for plain text in any letter case", async () => {
  for (const id of ["paged-a", "paged-b", "paged-c"]) await save(appFile(id));

  expect(await list("PAGED", 1, 2)).toMatchObject({
    apps: [{ appId: "paged-c" }, { appId: "paged-b" }],
    hasMore: true,
  });
  expect(await list("PAGED", 2, 2)).toMatchObject({ apps: [{ appId: "paged-a" }], hasMore: false });
  expect((await list("%")).apps).toEqual([]);
});

test("a member can't save or delete an app", async () => {
  const member = { id: "usr_member", email: "member@localhost", role: "member" };
  await expect(saveApp(member, { yaml: appFile("theirs") })).rejects.toMatchObject({ code: "forbidden" });
  await expect(deleteApp(member, "typed")).rejects.toMatchObject({ code: "forbidden" });
});
