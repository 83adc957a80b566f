import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { isWithin } from "@/lib/core/meaning/paths";
import { settings } from "@/lib/host/settings";

/** The real paths that no tool may see: Sluice's home, with its database and secret, and its `.env`. */
export function ownFiles(): string[] {
  return [settings().home, path.resolve(".env")]
    .filter((file) => existsSync(file))
    .map((file) => realpathSync.native(file));
}

/**
 * The paths of `ownFiles` that are under `root`. A managed working directory is itself inside the home, and holds none.
 */
export function ownFilesUnder(root: string): string[] {
  return ownFiles().filter((file) => isWithin(root, file));
}
