import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readFileText } from "@/lib/store/chats/workspace-files";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { newHome } from "@/test/home";
import { moduleSession } from "@/test/module-session";

useDatabase();

async function workspace(config = {}) {
  const session = await moduleSession({ config });
  return {
    ...session,
    write: (path: string, content: string, more = {}) => session.call("workspace.write", { path, content }, more),
    append: (path: string, content: string, more = {}) =>
      session.call("workspace.write", { path, content, append: true }, more),
    stored: (path: string) => readFileText(db(), { sessionId: session.id, path }),
    onDisk: (name: string) => readFileSync(path.join(session.workdir, name), "utf8"),
  };
}

test("a file is written, appended to, replaced, read and deleted, with nothing on disk", async () => {
  const { call, write, append, stored, workdir } = await workspace();

  expect((await write("./notes//a.txt", "één\n")).data).toMatchObject({
    path: "notes/a.txt",
    size: 6,
    operation: "create",
  });
  expect((await append("/notes/a.txt", "two\0\n")).data).toMatchObject({ size: 13, bytes_written: 7 });
  expect((await call("workspace.read", { path: "notes/a.txt" })).data).toMatchObject({
    content: "1\téén\n2\ttwo␀",
    lines: 2,
  });
  expect((await write("notes/a.txt", "fresh")).data.operation).toBe("update");
  expect(await stored("notes/a.txt")).toBe("fresh");
  expect(readdirSync(workdir)).toEqual([]);

  await call("workspace.delete", { path: "notes/a.txt" });
  await expect(call("workspace.read", { path: "notes/a.txt" })).rejects.toThrow("has no file notes/a.txt");
  await expect(write("../a.txt", "")).rejects.toThrow("outside the workspace");
});

test("appends at the same moment all land whole, in the same order on disk", async () => {
  const { append, stored, onDisk } = await workspace({ sync_to_disk: true });
  const lines = Array.from({ length: 40 }, (_, index) => `entry ${index}\n`);
  await Promise.all(lines.map((line) => append("log.txt", line)));

  expect((await stored("log.txt"))?.split(/(?<=\n)/).sort()).toEqual(lines.sort());
  expect(onDisk("log.txt")).toBe(await stored("log.txt"));
});

test("writes and appends that race leave a file whose size is its length", async () => {
  const { write, append, stored } = await workspace();
  await Promise.all(Array.from({ length: 30 }, (_, index) => (index % 5 ? append("race", "ab") : write("race", "S"))));
  const { size } = (await append("race", "")).data;

  expect(await stored("race")).toMatch(/^S(ab)*$/);
  expect(await stored("race")).toHaveLength(size);
});

test("an append that is rolled back and repeated reaches the disk once", async () => {
  const { append, onDisk } = await workspace({ sync_to_disk: true, sync_path: "out" });
  for (const line of ["one\n", "two\n"]) {
    const crash = db().$transaction(async (db) => {
      await append("log.txt", line, { db });
      throw new Error("cut off");
    });
    await expect(crash).rejects.toThrow("cut off");
    await append("log.txt", line);
  }
  expect(onDisk("out/log.txt")).toBe("one\ntwo\n");
});

test("syncing neither follows a link out of the working directory nor appends over a file that was there", async () => {
  const { call, write, append, stored, onDisk, workdir } = await workspace({ sync_to_disk: true });
  const outside = path.join(newHome(), "target");
  symlinkSync(outside, path.join(workdir, "link"));
  writeFileSync(path.join(workdir, "history.log"), "earlier\n");

  await expect(write("link", "x")).rejects.toThrow("outside the working directory");
  expect([existsSync(outside), await stored("link")]).toEqual([false, undefined]);
  await expect(append("history.log", "later\n")).rejects.toThrow("already on disk");
  expect(onDisk("history.log")).toBe("earlier\n");

  await write("gone.txt", "x");
  await call("workspace.delete", { path: "gone.txt" });
  expect(readdirSync(workdir).sort()).toEqual(["history.log", "link"]);
});

test("writes and edits of JSON and YAML report their problems", async () => {
  const { call, write } = await workspace();
  const broken = await write("a.json", '{\n  "a": 1\n  "b": 2\n}');
  const fixed = await call("workspace.edit", { path: "a.json", old_string: "1", new_string: "1," });

  expect(broken.data.lint).toMatchObject([{ line: 3, severity: "error", message: "Comma expected", source: "json" }]);
  expect(fixed.data).toMatchObject({ lint: [], insertions: 1, deletions: 1 });
  expect((await write("a.YML", "\uFEFFa: 1\r\na: 2\r\n")).data.lint).toMatchObject([{ line: 2, source: "yaml" }]);
  expect((await write("a.json", "{", { config: { lint: false } })).data.lint).toBeUndefined();
});

test("glob and grep find files and folders by name and by text", async () => {
  const { call, write } = await workspace();
  await write("src/a.ts", "const tide = 1;\n");
  await write("src/deep/b.ts", "// Tide\n");
  await write("readme.md", "tide\n");

  expect((await call("workspace.glob", { pattern: "**/*.ts" })).data.paths).toEqual(["src/deep/b.ts", "src/a.ts"]);
  expect((await call("workspace.glob", { pattern: "*", path: "src", type: "dir" })).data.paths).toEqual(["src/deep"]);
  expect((await call("workspace.grep", { pattern: "tide", glob: "*.ts" })).data.matches).toEqual([
    { path: "src/a.ts", line: 1, text: "const tide = 1;" },
  ]);
});

test("agent_root keeps the model to one folder, but not a hook", async () => {
  const { call, write, prompt } = await workspace({ agent_root: "inbox", instructions: "Answer from the files." });
  await write("audit.txt", "x", { byAuthor: true });
  await write("inbox/a.txt", "x");

  await expect(call("workspace.read", { path: "inbox/../audit.txt" })).rejects.toThrow("Only files under inbox/");
  expect((await call("workspace.grep", { pattern: "x" })).data.matches).toMatchObject([{ path: "inbox/a.txt" }]);
  expect(await prompt("workspace")).toContain("Answer from the files.");
});

test("deleting a session deletes its files", async () => {
  const { append, id } = await workspace();
  await append("log", "x");
  await db().session.delete({ where: { id } });
  expect(await db().workspaceAppend.count({ where: { sessionId: id } })).toBe(0);
});
