import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { projectRoot } from "@/lib/host/project-root";
import { SetupError } from "@/lib/host/setup-error";
import { buildMonaco } from "@/scripts/build-monaco";

const sources = [
  "app",
  "components",
  "examples",
  "lib",
  "instrumentation-client.ts",
  "next.config.ts",
  "proxy.ts",
  "package-lock.json",
  "postcss.config.js",
];

/** Builds what the browser loads, unless the sources are unchanged. In development, Next compiles the pages itself. */
export async function buildPages({ dev, signal }: { dev: boolean; signal?: AbortSignal }): Promise<void> {
  await buildMonaco();
  if (dev) return;

  const stamp = path.resolve(projectRoot, process.env.NEXT_DIST_DIR || ".next", "sources.sha256");
  const fingerprint = fingerprintOfSources();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;

  await runBuild([createRequire(import.meta.url).resolve("next/dist/bin/next"), "build"], signal);
  writeFileSync(stamp, fingerprint);
}

/** Runs Node with `args`. It prints a dot every few seconds, and the build's own output only if that fails. */
export async function runBuild(args: string[], signal?: AbortSignal): Promise<void> {
  const child = spawn(process.execPath, args, {
    cwd: projectRoot,
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", "pipe", "pipe"],
    signal,
  });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));

  process.stdout.write("Building the pages. This takes a minute or so, once for each version of the code.");
  const dots = setInterval(() => process.stdout.write("."), 3000);
  const [code] = await once(child, "close").finally(() => {
    clearInterval(dots);
    process.stdout.write("\n");
  });
  if (code === 0) return;
  throw new SetupError(`${Buffer.concat(output)}\nThe build failed. Fix the error above, then start again.`);
}

function fingerprintOfSources(): string {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder).filter((name) => !/\.test\.tsx?$/.test(name))) {
    hash.update(`${file}\0`).update(readFileSync(path.join(projectRoot, file)));
  }
  return hash.digest("hex");
}

function filesUnder(source: string): string[] {
  const full = path.join(projectRoot, source);
  const stats = statSync(full, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [source] : [];
  return readdirSync(full)
    .sort()
    .flatMap((name) => filesUnder(path.join(source, name)));
}
