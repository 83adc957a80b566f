// Tries the real coding agents against Sluice. docs/running.md says how to run it.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { buildPages } from "@/cli/build";
import { projectRoot } from "@/lib/host/project-root";
import { readOptions } from "./options";

const { transcripts } = readOptions();
if (!transcripts) await buildPages({ dev: false });

// The agents are other makers' programs. They get no network but loopback, and none of this user's keys or settings.
const env = {
  PATH: `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`,
  HOME: mkdtempSync(path.join(tmpdir(), "sluice-agents-")),
};
const script = `test/real-agents/${transcripts ? "record-transcripts" : "run-trials"}.ts`;
const trials = [process.execPath, "--import", "tsx", script, ...process.argv.slice(2)];
const { status, error } = spawnSync("unshare", ["--net", ...trials], { cwd: projectRoot, env, stdio: "inherit" });
if (error)
  throw new Error("This needs Linux's `unshare`, and the right to make a network namespace.", { cause: error });
process.exitCode = status ?? 1;
