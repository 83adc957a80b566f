import { mkdtemp, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { shell } from "@/lib/core/catalog/shell";
import { SluiceError } from "@/lib/core/errors";
import { isWithin } from "@/lib/core/meaning/paths";
import { excerpt } from "@/lib/core/text";
import { logger } from "@/lib/host/logger";
import type { ModuleContext } from "@/lib/modules/module";
import type { SandboxAccess } from "@/lib/modules/sandbox/bubblewrap";
import { ownFilesUnder } from "@/lib/modules/sandbox/own-files";
import { folderPath, usableFolder } from "@/lib/modules/workdir";

/** Where a command runs, and what it can reach from there. */
export interface CommandFolder {
  cwd: string;
  access: SandboxAccess;
  /** Removes the temporary directory of a session that has no working directory. */
  cleanUp(): Promise<void>;
}

export async function openCommandFolder(
  requested: string | undefined,
  { config, constraints, session }: ModuleContext<typeof shell>,
): Promise<CommandFolder> {
  const workdir = session.workdir ?? (await realpath(await mkdtemp(path.join(tmpdir(), "sluice-command-"))));
  async function leave(): Promise<void> {
    if (session.workdir) return;
    await rm(workdir, { recursive: true, force: true }).catch((err) => logger.warn({ err }, "Left a folder behind"));
  }

  try {
    const roots = await rootsOf(workdir, [...config.allowed_roots, ...constraints.allowed_paths]);
    const cwd = await folderAmong(roots, path.resolve(workdir, config.workdir, requested ?? "."));
    const access = { roots, readonly: constraints.readonly, network: config.network, variables: config.env_allow };
    return { cwd, access, cleanUp: leave };
  } catch (error) {
    await leave();
    throw error;
  }
}

async function rootsOf(workdir: string, more: string[]): Promise<string[]> {
  const named = more.map((name) => folderPath(name, workdir));
  // A root inside another adds nothing, and a command could have swapped it for a link to anywhere.
  const outermost = named.filter(
    (root) => !isWithin(workdir, root) && !named.some((other) => other !== root && isWithin(other, root)),
  );
  return [workdir, ...(await Promise.all(outermost.map(usableFolder)))];
}

async function folderAmong(roots: string[], folder: string): Promise<string> {
  const real = await realpath(folder).catch(() => folder);
  const isShown = (root: string) => isWithin(root, real) && !ownFilesUnder(root).some((own) => isWithin(own, real));
  if (!roots.some(isShown)) {
    const fix = "Stay inside it, or add the folder to the shell's `allowed_roots`.";
    throw new SluiceError("forbidden", `${excerpt(folder)} is outside the working directory. ${fix}`);
  }
  const stats = await stat(real).catch(() => undefined);
  if (stats?.isDirectory()) return real;
  throw new SluiceError(
    "not_found",
    `There is no folder at ${excerpt(folder)} to run the command in. Create it first.`,
  );
}
