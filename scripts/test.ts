import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildPages } from "@/cli/build";
import { installProgram } from "@/cli/install-program";
import { ensureBubblewrap, ensurePostgres } from "@/cli/requirements";
import { findChromium, headlessShell } from "@/test/chromium";
import { run } from "./run.js";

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
  run("npx", ["playwright", "test"]);
}

async function ensureChromium(): Promise<void> {
  const isPresent = () => findChromium() || existsSync(chromium.executablePath());
  for (const apt of [headlessShell, "chromium"]) if (await installProgram("Chromium", { apt }, isPresent)) return;
  console.log("Downloading Playwright's Chromium. If this fails, install Chromium yourself and put it on PATH.");
  run("npx", ["playwright", "install", "chromium"]);
}
