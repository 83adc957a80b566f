import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { bash } from "@/lib/core/catalog/shell";
import { branchOf, linksOf } from "./machine-facts";

const top = realpathSync(mkdtempSync(path.join(tmpdir(), "sluice-facts-")));
const at = (name) => path.join(top, name);
afterAll(() => rmSync(top, { recursive: true }));

test("the branch is read in a repository, a folder of it and a worktree", async () => {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const git = (...words) => execFileSync("git", [...identity, "-C", at("repo"), ...words], { stdio: "pipe" });
  mkdirSync(at("repo/src"), { recursive: true });
  git("init", "-b", "trunk");
  git("commit", "--allow-empty", "-m", "Start");
  git("worktree", "add", "-b", "fix/totals", at("tree"));
  git("worktree", "add", "--detach", at("detached"));

  const branches = await Promise.all(
    ["repo", "repo/src", "tree", "detached", "."].map((name) => branchOf(at(name), top)),
  );
  expect(branches).toEqual(["trunk", "trunk", "fix/totals", null, null]);
  expect(await branchOf(at("repo/src"), at("repo/src"))).toBeNull();
});

test("links are followed as the call would follow them, in a project that is itself behind one", async () => {
  mkdirSync(at("real"));
  symlinkSync("real", at("site"));
  for (const [name, target] of Object.entries({ out: "../away", key: ".env", loop: "loop" })) {
    symlinkSync(target, at(`real/${name}`));
  }
  const linksIn = (command) => linksOf({ tool: bash, params: { command } }, { cwd: at("site") });
  expect(await linksIn("cat key > out/a")).toEqual({
    [at("site/key")]: at("site/.env"),
    [at("site/out/a")]: at("away/a"),
  });
  expect(await linksIn("rm out/a")).toEqual({ [at("site/out/a")]: at("away/a") });
  expect(await linksIn("rm out key; cat loop plain")).toBeUndefined();
});
