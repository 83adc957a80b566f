import { expand as expandBraces } from "brace-expansion";
import { normalize } from "pathe";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { compileGlob } from "@/lib/core/patterns/glob";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";

/** A rule's glob, as the names between its slashes. A name of `**` is any number of folders, or none. */
export interface PathPattern {
  startsAt: "root" | "home" | "project" | "anywhere";
  names: string[];
  /** Text that is in every path that the pattern reaches. Looking for it rules most patterns out quickly. */
  requiredText: string;
}

/** A rule's globs, with one pattern for each alternative in braces. */
export const pathPatterns = memoizeByObject((texts: string[]): PathPattern[] =>
  texts
    .flatMap((text) => expandBraces(text.slice(0, 2000), { max: 256 }))
    .map(read)
    .map((pattern) => ({ ...pattern, requiredText: requiredTextOf(pattern.names) })),
);

/** A warning, if a path pattern won't match what its author probably intends. */
export function problemWithPathPattern(text: string): string | undefined {
  if (/\\[.bdsw]|\.\+|\w\.\*\w|^\^|\$$|\||\(\?/.test(text)) {
    return "It looks like a regular expression, but is read as a glob. Write one such as `**/*.pem`.";
  }
  if (text.startsWith("!")) return "A leading `!` is read as part of the name. Put what is left out under `except`.";
  if (/\$(?!HOME\b)[A-Za-z{]/.test(text))
    return "Variables aren't expanded in it. Use `~` for the home folder, and `./` for the project.";
  return undefined;
}

function read(text: string): Omit<PathPattern, "requiredText"> {
  const glob = text.replace(/^\$HOME\b/, "~").replace(/(?<=.)\/$/, "/**");
  const names = namesOf(normalize(glob));
  if (names[0] === "~") return { startsAt: "home", names: names.slice(1) };
  if (/^(\/|[A-Za-z]:)/.test(glob)) return { startsAt: "root", names };
  // As in `.gitignore`, a lone name is that name in any folder.
  if (names[0] === "**") return { startsAt: "anywhere", names };
  const isLoneName = !/^\.\.?(\/|$)/.test(text) && !text.slice(0, -1).includes("/");
  return isLoneName ? { startsAt: "anywhere", names: ["**", ...names] } : { startsAt: "project", names };
}

/** The longest plain part of the name after a leading `**`. Any other pattern also reaches the folders above it. */
function requiredTextOf([first, name = ""]: string[]): string {
  const parts = first === "**" ? name.split(/\[.*\]|[*?\\{},]/s) : [];
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), "");
}

let lastSplit = { path: "", names: [] as string[] };

/**
 * Splits a path at its slashes. The last result is cached, since one path is compared with hundreds of patterns in a
 * row.
 */
export function namesOf(path: string): string[] {
  if (lastSplit.path !== path)
    lastSplit = { path, names: path.split("/").filter((name) => name !== "" && name !== ".") };
  return lastSplit.names;
}

/**
 * Compares a path with a pattern. It returns `fits` for a match, and `holds` for a folder that contains matches. A
 * folder counts only when the pattern names it, so not every folder is said to hold `**` + `/.env`.
 */
export function compare(pattern: string[], path: string[], fitsName = fitsExactly): "fits" | "holds" | undefined {
  const first = pattern[0] === "**" ? pattern[1] : undefined;
  // Most rules name something that is nowhere in the path, which is quick to see.
  if (first !== undefined && first !== "**" && !path.some((name) => fitsName(first, name, true))) return undefined;
  // The places in the pattern that the names so far can have led to.
  let places = [0];
  let named: number[] = pattern[0] === "**" ? [] : [0];
  for (const name of path) {
    const reached = withEmptyFolders(pattern, places);
    named = reached.flatMap((place) => {
      const wanted = pattern[place];
      return wanted !== undefined && wanted !== "**" && fitsName(wanted, name, pattern[place - 1] === "**")
        ? [place + 1]
        : [];
    });
    places = [...named, ...reached.filter((place) => pattern[place] === "**")];
    if (places.length === 0) return undefined;
  }
  if (withEmptyFolders(pattern, places).includes(pattern.length)) return "fits";
  return named.length > 0 ? "holds" : undefined;
}

function withEmptyFolders(pattern: string[], places: number[]): number[] {
  const all = new Set(places);
  for (const place of all) if (pattern[place] === "**") all.add(place + 1);
  return [...all];
}

function fitsExactly(wanted: string, name: string, _isAnywhere?: boolean): boolean {
  if (!/[?[]/.test(wanted)) return fitsWildcard(wanted, name);
  try {
    // A folder such as `[id]` is far more often named than meant as a choice of letters.
    return wanted === name || compileGlob(wanted)(name);
  } catch {
    // A command's own glob may be one that bash would take as plain text, such as `[z-a]`.
    return false;
  }
}

/**
 * Whether a command's own glob, such as `.env*`, may name a file that the rule's does. Almost any glob could name
 * almost any file, so where the rule applies in any folder, the two must also start alike: `cat *.json` isn't taken to
 * read `credentials.json`.
 */
export function mayFit(wanted: string, glob: string, isAnywhere = false): boolean {
  if (fitsExactly(wanted, glob)) return true;
  const [wantedStart, wantedEnd] = endsOf(wanted);
  const [start, end] = endsOf(glob);
  if (start === glob) return false;
  // A shell's wildcard doesn't match a leading dot.
  if (start === "" && (isAnywhere || wanted.startsWith("."))) return false;
  if (wantedStart === wanted) return fitsExactly(glob, wanted);
  if (wantedStart === "" && isAnywhere) return false;
  const startsAlike = start.startsWith(wantedStart) || wantedStart.startsWith(start);
  return startsAlike && (end.endsWith(wantedEnd) || wantedEnd.endsWith(end));
}

/** The plain text before a glob's first wildcard, and after its last. */
function endsOf(glob: string): [string, string] {
  const pieces = glob.split(/[*?[\]]/);
  return [pieces[0] ?? "", pieces.at(-1) ?? ""];
}
