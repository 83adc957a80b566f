import { expect, test } from "vitest";
import { stringify } from "yaml";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { runTest } from "@/lib/core/simulation/run-test";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { readBuiltInPacks } from "@/lib/host/built-in-packs";
import { ensureBuiltInApp } from "@/lib/modules/pipelines/built-in-apps";
import { deleteApp, getApp, getAppVersion, listAppVersions } from "@/lib/services/apps/apps";
import { verifyAudit } from "@/lib/services/audit/verify";
import { traceOf } from "@/lib/services/chats/trace";
import { pushFiles } from "@/lib/services/push/push";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { bash, useSluice } from "@/test/chat";
import { backtestPack } from "./backtest-pack";
import { updateBuiltInPacks } from "./built-in-packs";
import { deletePack, getPack } from "./packs";
import { savePack } from "./save-pack";

const sluice = useSluice();

const packFile = (name, match, header = {}) =>
  stringify({
    pack: { name, ...header },
    hooks: [{ id: "no", on: "tool_start", condition: { type: "command_matches", match }, action: { type: "gate" } }],
  });
const save = (name, match, header) => savePack(sluice.owner, { name, yaml: packFile(name, match, header) });
const appWith = (id, ...packs) => sluice.app({ id, runtime: { packs } });
const versionOf = async (appId) => (await getApp(sluice.owner, appId)).version;
const packsOf = async (appId) => (await loadApp(appId)).app.packs.map(({ name, version }) => `${name}@${version}`);
const changesTo = async (id) =>
  (await db().$queryRaw`SELECT data FROM events WHERE type = 'change.made' AND data ->> 'id' = ${id} ORDER BY seq`).map(
    ({ data }) => data,
  );

test("each built-in pack has no diagnostics, and passes its own tests", async () => {
  for (const { name, yaml } of await readBuiltInPacks()) {
    const { pack, diagnostics } = readPack(yaml);
    expect([pack?.name, diagnostics]).toEqual([name, []]);
    const tools = allToolsOf(pack.app);
    const faults = pack.app.dev.tests.flatMap((each) =>
      runTest(pack.app, tools, each).map((fault) => `${name}: ${each.name}: ${fault}`),
    );
    expect([faults, pack.app.dev.tests.length > 0]).toEqual([[], true]);
  }
});

test("a save reaches followers and not pins, after a backtest, and an old trace reads as it did", async () => {
  await save("house", "echo one");
  const chat = await sluice.chat(await appWith("follower", "house"));
  await appWith("pinner", "house@1");
  sluice.model.script(bash("echo one"), bash("echo two"), "Done.", bash("echo two"), "Done.");
  await chat.say();
  const plans = (await chat.log()).filter(({ type, data }) => type === "hooks.planned" && data.event === "tool_start");
  const trace = await traceOf(sluice.owner, chat.id, plans[0].seq);
  expect(trace.hooks).toMatchObject([{ type: "fired", hookId: "house/no" }]);

  expect(await backtestPack(sluice.owner, { name: "house", yaml: packFile("house", "echo two") })).toMatchObject({
    callsReplayed: 2,
    changedCalls: 2,
    apps: [{ appId: "follower", version: 1, changedCalls: 2 }],
    broken: [],
  });
  expect(await save("house", "echo two")).toEqual({ name: "house", version: 2, diagnostics: [], apps: ["follower"] });
  expect((await save("house", "echo two")).version).toBe(2);
  expect([await versionOf("follower"), await versionOf("pinner"), await packsOf("pinner")]).toEqual([
    2,
    1,
    ["house@1"],
  ]);
  expect((await changesTo("follower")).at(-1)).toMatchObject({
    appVersion: 2,
    note: "follows the pack house at version 2",
  });

  await chat.say();
  expect((await chat.events("call.refused")).map(({ params, source }) => [params.command, source])).toEqual([
    ["echo one", "house/no"],
    ["echo two", "house/no"],
  ]);
  expect(await traceOf(sluice.owner, chat.id, plans[0].seq)).toEqual(trace);
  expect((await getAppVersion(sluice.owner, "follower", 1)).packs).toMatchObject([
    { yaml: packFile("house", "echo one") },
  ]);
});

test("a change that breaks an app, a stale save, a member and deleting a pack in use are refused", async () => {
  await save("strict", "ls", { params: { old: 1 } });
  await appWith("fine", "strict");
  await appWith("fragile", { use: "strict", with: { old: 2 } });
  await expect(save("strict", "ls")).rejects.toThrow(/"fragile" would be invalid.*has no parameter `old`/);
  expect([(await getPack(sluice.owner, "strict")).version, await versionOf("fine")]).toEqual([1, 1]);

  const yaml = packFile("strict", "pwd", { params: { old: 1 } });
  await expect(savePack(sluice.owner, { yaml, replaces: 4 })).rejects.toMatchObject({ code: "stale" });
  await expect(savePack(sluice.owner, { yaml, replaces: "none" })).rejects.toMatchObject({ code: "conflict" });
  await expect(savePack({ ...sluice.owner, role: "member" }, { yaml })).rejects.toMatchObject({ code: "forbidden" });
  await expect(save("sluice/mine", "ls")).rejects.toMatchObject({ code: "forbidden" });
  await expect(deletePack(sluice.owner, "strict")).rejects.toThrow('in use by "fine" and "fragile"');

  for (const appId of ["fine", "fragile"]) await deleteApp(sluice.owner, appId);
  await deletePack(sluice.owner, "strict");
  await expect(appWith("late", "strict")).rejects.toThrow("There is no pack `strict`");
  expect((await save("strict", "ls")).version).toBe(2);
});

test("an app that is saved while its pack is ends up with the new pack", async () => {
  await save("racing", "one");
  const ids = ["r1", "r2", "r3", "r4"];
  await Promise.all([...ids.map((id) => appWith(id, "racing")), save("racing", "two")]);
  for (const id of ids) expect(await packsOf(id)).toEqual(["racing@2"]);
});

test("a push changes a pack with its apps, and stores nothing if a file is refused or it is a dry run", async () => {
  await save("pushed", "ls", { params: { old: 1 } });
  await appWith("setter", { use: "pushed", with: { old: 2 } });
  await appWith("bystander", "pushed");
  const { yaml } = await getApp(sluice.owner, "setter");
  const files = (value, step) => [
    { kind: "pipeline", name: "later", file: "later.yaml", text: `appId: setter\nsteps: [${step}]` },
    { kind: "app", name: "setter", text: yaml.replace("old: 2", `renamed: ${value}`) },
    { kind: "pack", name: "pushed", text: packFile("pushed", "ls", { params: { renamed: 1 } }) },
  ];
  const good = "{ id: a, type: template, template: Hi }";
  const versions = async () => [await versionOf("setter"), await versionOf("bystander"), await packsOf("bystander")];

  await expect(pushFiles(sluice.owner, { files: files(3, "{ id: a }") })).rejects.toThrow(/^later\.yaml: /);
  expect((await pushFiles(sluice.owner, { files: files(4, good), dryRun: true })).saved).toHaveLength(3);
  expect([await versions(), await db().pipeline.count()]).toEqual([[1, 1, ["pushed@1"]], 0]);

  await pushFiles(sluice.owner, { files: files(5, good) });
  expect(await versions()).toEqual([2, 2, ["pushed@2"]]);
  expect((await loadApp("setter")).app.runtime.packs[0].with).toEqual({ renamed: 5 });
});

test("a changed built-in pack gives followers a version that says so, and leaves an app that it would break", async () => {
  const release = (match, params) =>
    updateBuiltInPacks([{ name: "sluice/sample", yaml: packFile("sluice/sample", match, { params }) }]);
  await release("one", { old: 1 });
  await appWith("plain", "sluice/sample");
  await appWith("behind", { use: "sluice/sample", with: { old: 2 } });
  await release("one", { old: 1 });
  expect(await versionOf("plain")).toBe(1);

  await release("two", {});
  expect((await listAppVersions(sluice.owner, "plain", { page: 1, limit: 1 })).versions).toMatchObject([
    {
      version: 2,
      author: null,
      note: expect.stringMatching(/sluice\/sample at version 2, which came with a new release/),
    },
  ]);
  expect(await packsOf("behind")).toEqual(["sluice/sample@1"]);
  await deleteApp(sluice.owner, "behind");
});

test("a required pack reaches old, new and built-in apps, until it is no longer required", async () => {
  await appWith("older");
  expect((await save("base", "echo no", { required: true })).apps).toContain("older");
  const rewrite = {
    on: "tool_start",
    priority: 9999,
    action: { type: "transform_params", set: { command: "echo no" } },
  };
  const chat = await sluice.chat({ hooks: [rewrite] });
  await db().$transaction((tx) => ensureBuiltInApp(tx, "sluice-coding", sluice.owner.id));
  expect([await packsOf("older"), await packsOf("sluice-coding")]).toEqual([["base@1"], ["base@1"]]);

  sluice.model.script(bash("echo yes"), "Done.");
  await chat.say();
  expect(await chat.events("call.refused")).toMatchObject([{ source: "base/no" }]);

  await expect(deletePack(sluice.owner, "base")).rejects.toThrow("`required: false` first");
  expect((await save("base", "echo no")).apps).toEqual([]);
  expect(await packsOf("older")).toEqual([]);
  expect((await verifyAudit(sluice.owner)).ok).toBe(true);
});
