import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { type MeaningCall, meaningOf } from "@/lib/core/meaning/meaning-of";
import { isWithin } from "@/lib/core/meaning/paths";
import { realPathOf } from "./real-path";

/** Keeps the work, and the stored facts, small for a command that names thousands of files. */
const mostPathsLookedUp = 256;

/**
 * The branch that is checked out in the repository that holds `folder`. It is null when there is none, as outside a
 * repository, and undefined when that can't be told. No repository is looked for above `top`.
 */
export async function branchOf(folder: string, top?: string): Promise<MachineFacts["branch"]> {
  const git = path.join(folder, ".git");
  const head = await readSmallFile(path.join(git, "HEAD"));
  if (head !== undefined) return branchInHead(head);

  // In a worktree or a submodule, `.git` is a file that names the real folder.
  const [, gitDir] = /^gitdir: (.+)/.exec((await readSmallFile(git)) ?? "") ?? [];
  if (gitDir) return branchInHead(await readSmallFile(path.resolve(folder, gitDir.trim(), "HEAD")));

  const parent = path.dirname(folder);
  return folder === top || parent === folder ? null : branchOf(parent, top);
}

function branchInHead(head = ""): MachineFacts["branch"] {
  const [, name] = /^ref: refs\/heads\/(\S+)/.exec(head) ?? [];
  // A repository in the reftable format keeps a dummy here.
  if (name) return name === ".invalid" ? undefined : name;
  return /^[0-9a-f]{40}/.test(head) ? null : undefined;
}

/** An agent can put anything in its project, and reading a named pipe would never end. */
async function readSmallFile(file: string): Promise<string | undefined> {
  const stats = await stat(file).catch(() => undefined);
  return stats?.isFile() && stats.size <= 4096 ? readFile(file, "utf8").catch(() => undefined) : undefined;
}

/**
 * For each of the call's paths in the project that goes through a symbolic link, where it leads. Links elsewhere are
 * the system's own, such as `/tmp` on macOS, and people write their patterns with the names that they know.
 */
export async function linksOf(call: MeaningCall, facts: MachineFacts): Promise<MachineFacts["links"]> {
  const { paths, facts: tidied } = meaningOf(call, facts);
  const { project } = tidied;
  const inside = paths.filter((use) => project && use.path !== project && isWithin(project, use.path));
  if (!project || inside.length === 0) return undefined;

  const realProject = await realPathOf(project);
  const followed = new Set(inside.filter(({ access }) => access !== "delete").map((use) => use.path));
  const names = [...new Set(inside.map((use) => use.path))].slice(0, mostPathsLookedUp);
  const links: Record<string, string> = {};
  for (const name of names) {
    // Deleting a link leaves what it leads to, so only the links among its folders count.
    const start = followed.has(name) ? name : path.dirname(name);
    // A loop of links leads nowhere, and the call will fail on it.
    const real = await realPathOf(start).catch(() => start);
    const place = isWithin(realProject, real) ? path.join(project, path.relative(realProject, real)) : real;
    if (path.relative(start, place) !== "") links[name] = path.join(place, path.relative(start, name));
  }
  return Object.keys(links).length > 0 ? links : undefined;
}
