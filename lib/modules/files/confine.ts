import { readlink } from "node:fs/promises";
import path from "node:path";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { isWithin } from "@/lib/core/meaning/paths";
import { excerpt, isLongerThan } from "@/lib/core/text";
import { realPathOf } from "@/lib/host/real-path";
import { ownFilesUnder } from "@/lib/modules/sandbox/own-files";

export function checkPathName(name: string): void {
  if (name.includes("\0") || !name.isWellFormed() || isLongerThan(name, limits.pathBytes)) {
    throw new SluiceError("invalid", `A path is plain text of at most ${limits.pathBytes} bytes. Choose another name.`);
  }
}

/** The real path that `name` leads to, which need not exist. Throws unless that is in `root` and not Sluice's own. */
export async function confine(root: string, name: string): Promise<string> {
  checkPathName(name);
  const real = await realPathOf(path.resolve(root, name));
  if (!isWithin(root, real)) {
    throw new SluiceError("forbidden", `${excerpt(name)} leads outside the working directory. Use a path inside it.`);
  }
  if (ownFilesUnder(root).some((own) => isWithin(own, real))) {
    throw new SluiceError("forbidden", `${excerpt(name)} is one of Sluice's own files, which no tool can reach.`);
  }
  return real;
}

/** Like `confine`, but if the path ends in a symbolic link, it returns the link itself and not its target. */
export async function confineEntry(root: string, name: string): Promise<string> {
  checkPathName(name);
  const file = path.resolve(root, name);
  const entry = path.join(await confine(root, path.relative(root, path.dirname(file))), path.basename(file));
  return (await readlink(entry).catch(() => undefined)) === undefined ? confine(root, name) : entry;
}
