import type { PathAccess } from "./meaning";

const header = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)|^--- (.+)\r?\n\+\+\+ (.+)/gm;

/** The files that a patch changes. It reads unified diffs, and the `*** Update File:` form of OpenAI's models. */
export function filesInPatch(patch: string): { access: PathAccess; path: string }[] {
  const files: { access: PathAccess; path: string }[] = [];
  for (const [, verb, path = "", before = "", after = ""] of patch.matchAll(header)) {
    const moved = verb === "Move to" ? files.at(-1) : undefined;
    if (moved) moved.access = "delete";
    if (verb) files.push({ access: verb === "Delete File" ? "delete" : "write", path: path.trim() });
    else if (nameIn(after) === "/dev/null") files.push({ access: "delete", path: nameIn(before) });
    else files.push({ access: "write", path: nameIn(after) });
  }
  return files;
}

/** A diff puts `a/` or `b/` before a name, and may put a time after it. */
function nameIn(line: string): string {
  return (line.split("\t")[0] ?? "").trim().replace(/^[ab]\//, "");
}
