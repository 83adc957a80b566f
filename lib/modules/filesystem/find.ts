import { lstat } from "node:fs/promises";
import path from "node:path";
import { filesystem, filesystemGlob, filesystemGrep, filesystemLs } from "@/lib/core/catalog/filesystem";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { confine } from "@/lib/modules/files/confine";
import { explain, withFile } from "@/lib/modules/files/disk";
import { globMatcher, newestFirst, wantsType } from "@/lib/modules/files/glob";
import { grep, type Searchable } from "@/lib/modules/files/grep";
import { type DiskEntry, entriesOf, walk } from "@/lib/modules/files/walk";
import { implementTool } from "@/lib/modules/module";
import { type AllowedArea, allowedAreaOf } from "./allowed-area";

export const list = implementTool(filesystem, filesystemLs, async (params, context) => {
  const area = await allowedAreaOf(context, "read");
  const folder = await confine(area.root, params.path);
  const all = await entriesOf(folder).catch((error) => Promise.reject(explain(error, folder)));
  const allowed = all.filter(({ file }) => area.allows(file));
  const entries = await Promise.all(
    allowed.slice(0, limits.listedFiles).map(async ({ file, type }) => {
      const stats = type === "file" ? await lstat(file).catch(() => undefined) : undefined;
      return { name: path.basename(file), type, size: stats?.size ?? 0 };
    }),
  );
  return { data: { path: area.nameOf(folder), entries, truncated: allowed.length > entries.length } };
});

export const glob = implementTool(filesystem, filesystemGlob, async (params, context) => {
  const area = await allowedAreaOf(context, "read");
  const { pattern } = params;
  const fits = globMatcher(path.isAbsolute(pattern) ? path.relative(area.root, pattern) : pattern);
  const search = searchUnder(params.path, area, context.signal);
  const found = [];
  for await (const { file, name, type } of search.entries) {
    const isWanted = wantsType(params.type, type) && fits(path.isAbsolute(pattern) ? area.nameOf(file) : name);
    const stats = isWanted ? await lstat(file).catch(() => undefined) : undefined;
    if (stats) found.push({ path: area.nameOf(file), updatedAt: stats.mtime });
  }
  const data = newestFirst(found, params.max_results);
  return { data: { ...data, truncated: data.truncated || search.gaveUp } };
});

export const searchText = implementTool(filesystem, filesystemGrep, async (params, context) => {
  const area = await allowedAreaOf(context, "read");
  const search = searchUnder(params.path, area, context.signal);
  async function* files(): AsyncGenerator<Searchable> {
    for await (const { file, name, type } of search.entries) {
      if (type === "file") yield { path: area.nameOf(file), name, read: () => searchableText(file, area) };
    }
  }
  const data = await grep(files(), params, context.signal);
  return { data: { ...data, truncated: data.truncated || search.gaveUp } };
});

function searchUnder(name: string, area: AllowedArea, signal: AbortSignal) {
  async function* entries(): AsyncGenerator<DiskEntry & { name: string }> {
    // The root has just been checked, and most searches begin there.
    const start = name === "." ? area.root : await confine(area.root, name);
    const stats = await lstat(start).catch((error) => Promise.reject(explain(error, start)));
    if (stats.isFile()) return yield { file: await area.file(name), name: path.basename(start), type: "file" };
    let seen = 0;
    for await (const entry of walk(start)) {
      signal.throwIfAborted();
      search.gaveUp = ++seen > limits.searchedFiles;
      if (search.gaveUp) return;
      if (area.allows(entry.file)) yield { ...entry, name: path.relative(start, entry.file) };
    }
  }
  const search = { gaveUp: false, entries: entries() };
  return search;
}

/** A search skips a file that is binary, too large or unreadable, as grep does. */
async function searchableText(file: string, { maxBytes }: AllowedArea): Promise<string | undefined> {
  try {
    const bytes = await withFile(file, "read", async (handle, size) =>
      size > maxBytes ? undefined : handle.readFile(),
    );
    return bytes?.includes(0) ? undefined : bytes?.toString();
  } catch (error) {
    if (isSluiceError(error)) return undefined;
    throw error;
  }
}
