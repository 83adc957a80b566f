import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { limits } from "@/lib/core/limits";
import { useDatabase } from "@/test/database";
import { moduleSession } from "@/test/module-session";
import { listFiles, openFile, readPreview } from "./files";

const { home } = useDatabase();

async function chat() {
  const session = await moduleSession();
  const actor = { id: session.userId, email: "member@example.com", role: "member" } as const;
  async function download(name: string) {
    const { size, body } = await openFile(actor, session.id, name);
    return { size, bytes: Buffer.from(await new Response(body).arrayBuffer()) };
  }
  return { ...session, actor, download, at: (name: string) => path.join(session.workdir, name) };
}

test("workspace files and files on disk are listed together, and open byte for byte", async () => {
  const { actor, id, call, at, download } = await chat();
  const picture = Buffer.from([0, 255, 137]);
  await call("workspace.write", { path: "both.txt", content: "störed" });
  writeFileSync(at("both.txt"), "on disk");
  writeFileSync(at("a.png"), picture);
  writeFileSync(at("empty"), "");
  mkdirSync(at(".git"));
  writeFileSync(at(".git/HEAD"), "");

  expect(await listFiles(actor, id)).toMatchObject({
    files: [
      { path: "a.png", size: 3, source: "disk" },
      { path: "both.txt", size: 7, source: "workspace" },
      { path: "empty" },
    ],
    truncated: false,
  });
  expect(await download("both.txt")).toEqual({ size: 7, bytes: Buffer.from("störed") });
  expect(await download("a.png")).toEqual({ size: 3, bytes: picture });
  expect((await download("empty")).size).toBe(0);
});

test("whatever is missing, out of bounds or another user's is not found", async () => {
  const { actor, id, at, download } = await chat();
  symlinkSync(path.join(home, "postgres", "password"), at("link"));
  writeFileSync(at("mine"), "x");

  for (const name of ["missing", "", "link", "../../postgres/password", "a\0b"]) {
    await expect(download(name)).rejects.toMatchObject({ code: "not_found" });
  }
  const other = { ...actor, id: "usr_other" };
  await expect(openFile(other, id, "mine")).rejects.toMatchObject({ code: "not_found" });
  await expect(listFiles(other, id)).rejects.toMatchObject({ code: "not_found" });
  await expect(readPreview(other, id)).rejects.toMatchObject({ code: "not_found" });
});

test("a long list is cut, and says so", async () => {
  const { actor, id, at } = await chat();
  for (let index = 0; index <= limits.listedFiles; index++) writeFileSync(at(`${index}`), "");
  const { files, truncated } = await listFiles(actor, id);
  expect([files.length, truncated]).toEqual([limits.listedFiles, true]);
});

test("the preview holds what hooks have published", async () => {
  const { actor, id, call } = await chat();
  await call("preview.set_state", { key: "step", value: 2 });
  await call("preview.emit", { event_type: "built" });
  expect(await readPreview(actor, id)).toMatchObject({
    state: { step: 2 },
    resources: {},
    events: [{ type: "built" }],
  });
});
