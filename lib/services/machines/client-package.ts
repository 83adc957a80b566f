import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { projectRoot } from "@/lib/host/project-root";

let built: Promise<unknown> | undefined;

/** The npm package that has only the client's commands. */
export async function readClientPackage(): Promise<Buffer> {
  // In a checkout, the client builds itself when it is started.
  built ??= promisify(execFile)(process.execPath, [path.join(projectRoot, "bin", "sluice-client.cjs"), "--version"]);
  await built;
  return readFile(path.join(projectRoot, "dist", "local-client", "sluice-client.tgz"));
}
