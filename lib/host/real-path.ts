import { readlink, realpath } from "node:fs/promises";
import path from "node:path";
import { SluiceError } from "@/lib/core/errors";

/** Like `realpath`, but also says where a missing file, or a link to one, would be created. */
export async function realPathOf(file: string, linksLeft = 40): Promise<string> {
  const existing = await realpath(file).catch(() => undefined);
  if (existing) return existing;
  const folder = await realPathOf(path.dirname(file), linksLeft);
  const entry = path.join(folder, path.basename(file));
  const target = await readlink(entry).catch(() => undefined);
  if (target === undefined) return entry;
  if (linksLeft === 0) throw new SluiceError("invalid", `${file} is a loop of links. Remove the link.`);
  return realPathOf(path.resolve(folder, target), linksLeft - 1);
}
