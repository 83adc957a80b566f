import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildPages } from "@/cli/build";
import { installProgram } from "@/cli/install-program";
import { ensureBubblewrap, ensurePostgres } from "@/cli/requirements";
import { findChromium, headlessShell } from "@/test/chromium";
import { root, run } from "./run.js";

await ensurePostgres();
await ensureBubblewrap();

// `npm test -- PATH` runs just those vitest files.
const filters = process.argv.slice(2);
if (filters.length) {
  run("npx", ["vitest", "run", ...filters]);
} else {
  await ensureChromium();
  await buildPages({ dev: false });
  run("npx", ["vitest", "run"]);
  const codes = await Promise.all([1, 2].map(runBrowserShard));
  if (codes.some((code) => code !== 0)) process.exitCode = 1;
}

/** Browser tests mostly wait, so two halves run at once. Each half starts a server of its own. */
async function runBrowserShard(shard: number): Promise<number | null> {
  const args = ["playwright", "test", `--shard=${shard}/2`, `--output=test-results/shard-${shard}`];
  const [code] = await once(spawn("npx", args, { cwd: root, stdio: "inherit" }), "exit");
  return code;
}

async function ensureChromium(): Promise<void> {
  const isPresent = () => findChromium() || existsSync(chromium.executablePath());
  for (const apt of [headlessShell, "chromium"]) if (await installProgram("Chromium", { apt }, isPresent)) return;
  console.log("Downloading Playwright's Chromium. If this fails, install Chromium yourself and put it on PATH.");
  run("npx", ["playwright", "install", "chromium"]);
}
