import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { startCluster } from "@/lib/host/cluster";
import { clusterUrl } from "@/lib/host/cluster-files";
import { parseEnvironment } from "@/lib/host/environment";
import { lockHome } from "@/lib/host/home-lock";
import { forgetSettings, settings } from "@/lib/host/settings";
import { openFile } from "@/lib/services/chats/files";
import { saveCredential } from "@/lib/services/settings/credentials";
import { closeDb, db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { findSecret } from "@/lib/store/settings/credentials";
import { calls, useSluice } from "@/test/chat";
import { newHome } from "@/test/home";
import { otherDatabase } from "@/test/other-database";
import { sluice as cli } from "@/test/server";
import { backUp } from "./back-up";
import { restore } from "./restore";

const sluice = useSluice();
const { signal } = new AbortController();
const shelf = newHome();
const archive = path.join(shelf, "running.tar.gz");
const at = (home, more = {}) => parseEnvironment({ SLUICE_HOME: home, ...more });
const restoreTo = (environment, { file = archive, force = false } = {}) =>
  restore(file, environment, { force, signal });
const asServer = (home, given = []) => lockHome(home, { pid: process.pid, url: "http://127.0.0.1:1", given });
let chat;
let secret;

beforeAll(() => {
  secret = settings().secret;
});

/** Runs `look` with Sluice's own code pointed at another home, while the test's worker is stopped. */
function inside({ SLUICE_HOME, DATABASE_URL }, look) {
  return sluice.restart(async () => {
    await closeDb();
    const cluster = DATABASE_URL ? undefined : await startCluster(SLUICE_HOME, { fsync: "off" });
    vi.stubEnv("SLUICE_HOME", SLUICE_HOME).stubEnv("DATABASE_URL", DATABASE_URL ?? "");
    forgetSettings();
    try {
      await look();
    } finally {
      await closeDb();
      await cluster?.stop();
      vi.unstubAllEnvs();
      forgetSettings();
    }
  });
}

function expectWhole(environment) {
  return inside(environment, async () => {
    const { entries, firstBad } = await verifyChain();
    expect(entries).toBeGreaterThan(8);
    expect(firstBad).toBeFalsy();
    expect(await findSecret({ name: "WEATHER", userId: sluice.owner.id })).toBe("k-9041");

    const { workdir } = await db().session.findUniqueOrThrow({ where: { id: chat.id } });
    expect(workdir).toBe(path.join(realpathSync(environment.SLUICE_HOME), "workdirs", chat.id));
    const read = async (name) => new Response((await openFile(sluice.owner, chat.id, name)).body).text();
    expect(await read("notes.md")).toBe("tide ☂\n\\.\n");
    expect(await read("bin/größe.sh")).toBe("echo 7");
    expect(statSync(path.join(workdir, "bin/größe.sh")).mode & 0o100).toBe(0o100);
    expect(readlinkSync(path.join(workdir, "bin/python"))).toBe("/usr/bin/python3");
  });
}

test("`sluice backup` writes one private file while the server runs", async () => {
  await saveCredential(sluice.owner, { name: "WEATHER", scope: "system_wide", apiKey: "k-9041" });
  chat = await sluice.chat();
  sluice.model.script(calls("WsWrite", { path: "notes.md", content: "tide ☂\n\\.\n" }), "Written.");
  await chat.say();
  const bin = path.join(sluice.home, "workdirs", chat.id, "bin");
  mkdirSync(bin);
  writeFileSync(path.join(bin, "größe.sh"), "echo 7", { mode: 0o755 });
  symlinkSync("/usr/bin/python3", path.join(bin, "python"));

  const unlock = await asServer(sluice.home);
  const { code, stdout, stderr } = await cli(["backup", archive], { SLUICE_HOME: sluice.home }).finally(unlock);

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain(`Wrote ${archive}`);
  expect(statSync(archive).mode & 0o777).toBe(0o600);
  expect(readdirSync(sluice.home).sort()).toEqual(["postgres", "secret", "workdirs"]);
});

test("a backup comes back whole in another home, and from there, stopped, into DATABASE_URL", async () => {
  const home = path.join(newHome(), "it's new");
  expect(await cli(["restore", archive], { SLUICE_HOME: home })).toMatchObject({ code: 0, stderr: "" });
  await expectWhole(at(home));

  const file = path.join(shelf, "stopped.tar.gz");
  await backUp(file, at(home), signal);
  expect(existsSync(path.join(home, "postgres/data/postmaster.pid"))).toBe(false);

  const outside = at(newHome(), { DATABASE_URL: await otherDatabase(sluice.home) });
  await restoreTo(outside, { file });
  await expectWhole(outside);
});

function homeWithData() {
  const home = newHome();
  mkdirSync(path.join(home, "workdirs/ses_old"), { recursive: true });
  writeFileSync(path.join(home, "workdirs/ses_old/draft.txt"), "mine");
  writeFileSync(path.join(home, "secret"), "the old secret");
  return home;
}

function expectUntouched(home) {
  expect(readdirSync(home).sort()).toEqual(["secret", "workdirs"]);
  expect(readFileSync(path.join(home, "workdirs/ses_old/draft.txt"), "utf8")).toBe("mine");
  expect(readFileSync(path.join(home, "secret"), "utf8")).toBe("the old secret");
}

/** The good archive with one of its files rewritten. */
function repacked(name, change) {
  const folder = newHome();
  execFileSync("tar", ["-xzf", archive, "-C", folder]);
  writeFileSync(path.join(folder, name), change(readFileSync(path.join(folder, name), "utf8")));
  return execFileSync("tar", ["-cz", "-C", folder, ...readdirSync(folder)]);
}

function saved(bytes) {
  const file = path.join(newHome(), "backup.tar.gz");
  writeFileSync(file, bytes);
  return file;
}

test.each([
  ["is cut short", () => readFileSync(archive).subarray(0, -200), /is damaged/],
  [
    "has a changed byte",
    () => readFileSync(archive).map((byte, index) => (index === 3000 ? byte ^ 1 : byte)),
    /is damaged/,
  ],
  ["is empty", () => "", /is damaged/],
  ["holds something else", () => execFileSync("tar", ["-cz", "LICENSE"]), /has no sluice-backup.json/],
  [
    "is from a newer Sluice",
    () => repacked("sluice-backup.json", (text) => text.replace("_initial", "_later")),
    /Upgrade/,
  ],
])("an archive that %s changes nothing, even when forced", async (_, bytes, message) => {
  const home = homeWithData();
  await expect(restoreTo(at(home), { file: saved(bytes()), force: true })).rejects.toThrow(message);
  expectUntouched(home);
});

test("restore refuses a home with data, a running server, a database in use and another secret", async () => {
  const home = homeWithData();
  await expect(restoreTo(at(home))).rejects.toThrow(/already has data.*--force/);
  await expect(restoreTo(at(home, { SLUICE_SECRET: "other" }), { force: true })).rejects.toThrow(/not this backup's/);
  const inUse = at(home, { DATABASE_URL: clusterUrl(sluice.home) });
  await expect(restoreTo(inUse, { force: true })).rejects.toThrow(/Stop its servers/);
  const unlock = await asServer(home);
  await expect(restoreTo(at(home), { force: true }).finally(unlock)).rejects.toThrow(/already running/);
  expectUntouched(home);
});

test("a database with data is replaced only when forced, all or nothing, and what it held is kept", async () => {
  const environment = at(homeWithData(), { DATABASE_URL: await otherDatabase(sluice.home) });
  await inside(environment, () => db().$executeRaw`CREATE TABLE herons AS SELECT 'grey' AS kind`);
  const { DATABASE_URL } = environment;
  await expect(restoreTo(at(newHome(), { DATABASE_URL }))).rejects.toThrow(/DATABASE_URL already has data/);

  const file = saved(repacked("database.sql", (sql) => `${sql}\nSELECT 1 / 0;`));
  await expect(restoreTo(environment, { file, force: true })).rejects.toThrow(/division by zero/);
  expectUntouched(environment.SLUICE_HOME);

  const { replaced } = await restoreTo(environment, { force: true });
  await expectWhole(environment);
  expect(readFileSync(path.join(replaced, "database.sql"), "utf8")).toMatch(/herons[\s\S]*grey/);
  expect(readFileSync(path.join(replaced, "secret"), "utf8")).toBe("the old secret");
  expect(readFileSync(path.join(replaced, "workdirs/ses_old/draft.txt"), "utf8")).toBe("mine");
});

test("a backup takes DATABASE_URL and SLUICE_SECRET, and insists on them if the server was given them", async () => {
  const home = newHome();
  const file = path.join(shelf, "given.tar.gz");
  const unlock = await asServer(home, ["DATABASE_URL", "SLUICE_SECRET"]);
  await expect(backUp(file, at(home), signal)).rejects.toThrow(/DATABASE_URL and SLUICE_SECRET/);
  await backUp(file, at(home, { DATABASE_URL: clusterUrl(sluice.home), SLUICE_SECRET: secret }), signal).finally(
    unlock,
  );

  const part = (name) => execFileSync("tar", ["-xzOf", file, name], { encoding: "utf8" });
  expect(part("secret").trim()).toBe(secret);
  expect(part("database.sql")).toContain(chat.id);
});

test("a backup overwrites no file, stays out of agents' reach, and needs something to back up", async () => {
  const backUpTo = (file, home = sluice.home) => backUp(file, at(home), signal);
  await expect(backUpTo(archive)).rejects.toThrow(/already exists/);
  await expect(backUpTo(path.join(sluice.home, "workdirs", chat.id, "b.tar.gz"))).rejects.toThrow(/agents' files/);
  await expect(backUpTo(path.join(shelf, "none/b.tar.gz"))).rejects.toThrow(/no folder/);
  await expect(backUpTo(path.join(shelf, "b.tar.gz"), newHome())).rejects.toThrow(/no secret/);
  await expect(backUpTo(path.join(shelf, "b.tar.gz"), homeWithData())).rejects.toThrow(/no database/);
});
