import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import manifest from "./peer/package.json" with { type: "json" };

export const peerFolder = path.join(import.meta.dirname, "peer");

/** Installs the programs that Sluice is compared with, unless they are there. */
export function installPeers(): void {
  if (Object.keys(manifest.dependencies).every((name) => existsSync(path.join(peerFolder, "node_modules", name))))
    return;
  execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: peerFolder, stdio: "inherit" });
}
