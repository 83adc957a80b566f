import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isWithin } from "@/lib/core/meaning/paths";
import { pathFolders } from "@/lib/host/programs";
import { shared } from "@/lib/host/shared";

export const systemFolders = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];

/** What programs need from beside their `bin` folder. The rest, such as Cargo's credentials, stays out. */
const installedParts = [
  ...["bin", "lib", "lib64", "libexec", "include", "share", "ssl", "pyvenv.cfg"],
  ...["conf", "jmods", "pkg", "src", "go.env", "VERSION"],
  ...["version", "versions", "installs", "plugins", "pyenv.d", "rbenv.d"],
];

/** `~/.local/share` holds every application's data, so only these parts of `~/.local` are toolchains. */
const localParts = ["lib", "pipx/venvs", "share/pipx/venvs", "share/uv/tools", "share/uv/python"];

interface Toolchains {
  searchPath: string[];
  /** What to show, read-only, beyond the system's folders. */
  paths: string[];
  /** Tells version managers where they live, since `HOME` no longer does. */
  variables: Record<string, string>;
}

export function toolchains(): Toolchains {
  const known = shared("toolchains", () => new Map<string, Toolchains>());
  const key = `${homedir()}\0${process.env.PATH}`;
  const found = known.get(key) ?? findToolchains();
  known.set(key, found);
  return found;
}

function findToolchains(): Toolchains {
  // `npm start` puts Sluice's own packages on PATH, and they are no toolchain of the user's.
  const searchPath = [...new Set(pathFolders().map((folder) => path.resolve(folder)))].filter(
    (folder) => !folder.endsWith("/node_modules/.bin") && !isWithin(folder, homedir()) && isFolder(folder),
  );
  const linked = searchPath.flatMap(linkedPrograms).map((program) => {
    return path.basename(path.dirname(program)) === "bin" ? path.dirname(program) : program;
  });
  const variables = versionManagerHomes(searchPath);
  const candidates = [...new Set([...searchPath, ...linked])].flatMap(installationOf);
  if (variables.RUSTUP_HOME) candidates.push(variables.RUSTUP_HOME);

  const paths: string[] = [];
  for (const candidate of candidates.sort()) {
    const isShown = [...systemFolders, ...paths].some((folder) => isWithin(folder, candidate));
    if (!isShown && existsSync(candidate)) paths.push(candidate);
  }
  return { searchPath, paths, variables };
}

function installationOf(programs: string): string[] {
  const prefix = path.dirname(programs);
  if (!["bin", "sbin", "shims"].includes(path.basename(programs)) || isWithin(prefix, homedir())) return [programs];
  const parts = prefix === path.join(homedir(), ".local") ? localParts : installedParts;
  return [programs, ...parts.map((part) => path.join(prefix, part))];
}

function linkedPrograms(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map((entry) => path.join(folder, entry.name))
    .filter((link) => existsSync(link) && isProgram(link))
    .map((link) => realpathSync(link));
}

function versionManagerHomes(searchPath: string[]): Record<string, string> {
  const rustup = process.env.RUSTUP_HOME ?? path.join(homedir(), ".rustup");
  const usesRustup = searchPath.some((folder) => existsSync(path.join(folder, "rustup"))) && isFolder(rustup);
  return usesRustup ? { RUSTUP_HOME: rustup } : {};
}

function isFolder(file: string): boolean {
  return existsSync(file) && statSync(file).isDirectory();
}

function isProgram(file: string): boolean {
  const stats = statSync(file);
  return stats.isFile() && (stats.mode & 0o111) !== 0;
}
