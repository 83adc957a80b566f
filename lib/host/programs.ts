import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export const isRoot = process.getuid?.() === 0;

/**
 * Where set-up puts the programs that it installs from conda-forge. Under root, Postgres's user must be able to read
 * them.
 */
export const toolsFolder = isRoot ? "/opt/sluice" : path.join(homedir(), ".local", "share", "sluice");

export function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
}

export function findProgram(name: string, folders = pathFolders()): string | undefined {
  return folders.map((folder) => path.join(folder, name)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
