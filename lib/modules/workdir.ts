import { mkdir, realpath, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { invalid, messageOf, SluiceError } from "@/lib/core/errors";
import { isWithin } from "@/lib/core/meaning/paths";
import type { App } from "@/lib/core/spec/app";
import { realPathOf } from "@/lib/host/real-path";
import { settings } from "@/lib/host/settings";
import { ownFiles } from "./sandbox/own-files";

/**
 * Creates or checks a new chat's working directory, and returns its real path. `fill` fills in the placeholders of
 * `runtime.workdir`, and `requested` is the folder that the person asked for.
 */
export async function prepareWorkdir(
  sessionId: string,
  { workdir, workdir_mode: mode }: Pick<App["runtime"], "workdir" | "workdir_mode">,
  fill: (text: string) => Promise<string>,
  requested?: string | null,
): Promise<string | null> {
  if (requested && (mode === "none" || mode === "fixed")) {
    throw invalid(`This app has \`workdir_mode: ${mode}\`, so a chat can't choose its folder. Leave the folder out.`);
  }
  if (mode === "none") return null;
  if (requested) return chosenFolder(requested);
  if (mode === "required") throw invalid("This app needs a working directory. Give the full path of a folder.");
  const configured = workdir && (await fill(workdir));
  if (configured) return appFolder(configured);
  if (mode === "fixed") throw invalid("This app has `workdir_mode: fixed`. Set `runtime.workdir` in its file.");

  const managed = await managedFolder(sessionId);
  await mkdir(managed, { recursive: true, mode: 0o700 });
  return managed;
}

/** Removes the folder that Sluice made for this session, and never one that a person chose. */
export async function removeWorkdir(session: { id: string; workdir: string | null }): Promise<void> {
  if (session.workdir !== (await managedFolder(session.id))) return;
  await rm(session.workdir, { recursive: true, force: true, maxRetries: 3 });
}

export function requireWorkdir({ workdir }: { workdir: string | null }): string {
  if (workdir) return workdir;
  throw new SluiceError("not_set_up", "This chat has no working directory. Change the app's `workdir_mode: none`.");
}

/** A folder named in an app file. `~` is the home of the user that Sluice runs as. */
export function folderPath(name: string, from: string): string {
  return path.resolve(from, name.replace(/^~(?=\/|$)/, homedir));
}

/** The real path of an existing folder that tools may be given. */
export async function usableFolder(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats?.isDirectory())
    throw invalid(`There is no folder at ${folder} on the server. Create it, or name another.`);
  return refuseOwn(await realpath(folder));
}

async function chosenFolder(requested: string): Promise<string> {
  if (!/^(\/|~(\/|$))/.test(requested))
    throw invalid(`Give the folder's full path, starting with /, not "${requested}".`);
  return usableFolder(folderPath(requested, "/"));
}

async function appFolder(configured: string): Promise<string> {
  if (configured.includes("{{"))
    throw invalid(`\`runtime.workdir\` holds an unknown placeholder: ${configured}. Fix it.`);
  const folder = folderPath(configured, process.cwd());
  try {
    await mkdir(refuseOwn(await realPathOf(folder)), { recursive: true });
  } catch (error) {
    throw invalid(`\`runtime.workdir\` can't be used. ${messageOf(error)}`);
  }
  return usableFolder(folder);
}

function refuseOwn(folder: string): string {
  if (folder === "/") throw invalid("The root of the disk can't be given to an agent. Name a folder inside it.");
  if (!ownFiles().some((own) => isWithin(own, folder))) return folder;
  throw invalid(`${folder} is part of Sluice's own home, which agents can't see. Name a folder outside it.`);
}

async function managedFolder(sessionId: string): Promise<string> {
  return path.join(await realPathOf(settings().home), "workdirs", sessionId);
}
