import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { projectRoot } from "@/lib/host/project-root";
import { startServer } from "@/test/server";

/** The commit that the target for outside agents' events is a multiple of. */
export const baselineCommit = "d7e3ae8";

/** Starts Sluice as it was at that commit, from the checkout in `BENCH_BASELINE` or else from one that it makes. */
export function startBaseline() {
  const folder = path.resolve(process.env.BENCH_BASELINE || cachedCheckout());
  if (!commitOf("HEAD", folder)?.startsWith(baselineCommit)) {
    throw new Error(`${folder} is not a checkout of ${baselineCommit}. Set BENCH_BASELINE to one, or leave it unset.`);
  }
  return startServer({ program: path.join(folder, "bin", "sluice.js") });
}

/** It is outside the project, where the project's own build and tests can't take its files for theirs. */
function cachedCheckout(): string {
  const folder = path.join(homedir(), ".cache", "sluice", `bench-${baselineCommit}`);
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: "inherit" });
  if (!existsSync(folder)) {
    if (!commitOf(baselineCommit, projectRoot)) {
      throw new Error(
        `This clone lacks commit ${baselineCommit}. Run \`git fetch --unshallow\`, or set BENCH_BASELINE to a checkout of it.`,
      );
    }
    console.log(`Checking out ${baselineCommit} in ${folder}. Installing and building it takes a few minutes, once.`);
    run("git", "clone", "--quiet", "--no-checkout", projectRoot, folder);
  }
  run("git", "-C", folder, "checkout", "--quiet", "--detach", baselineCommit);
  run(process.execPath, path.join(folder, "scripts", "install.js"), "--no-sqlite");
  return folder;
}

function commitOf(revision: string, folder: string): string | undefined {
  const { status, stdout } = spawnSync("git", ["-C", folder, "rev-parse", "--verify", `${revision}^{commit}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}
