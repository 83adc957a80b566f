import { normalize } from "pathe";
import { describePath } from "@/lib/core/meaning/describe";
import type { MachineFacts, Meaning, PathUse } from "@/lib/core/meaning/meaning";
import { isWithin, unknownProject } from "@/lib/core/meaning/paths";
import { type Match, noMatch, unreadable } from "./match";
import { compare, mayFit, namesOf, type PathPattern, pathPatterns } from "./path-pattern";

/** Every test that is given must hold for one and the same path. */
export interface PathRule {
  /** `write` includes deleting. */
  access: "read" | "write" | "delete" | "any";
  match?: string[];
  except?: string[];
  outside_project?: boolean;
  /** The call acts on a folder and all that is in it. */
  recursive?: boolean;
  /** The call acts on many files: the path is recursive, has a wildcard, or comes from a list. */
  bulk?: boolean;
}

/** Whether the call uses a path in the way that the rule describes. */
export function matchPath({ paths, facts, isComplete }: Meaning, rule: PathRule): Match {
  let unsure: Match | undefined;
  for (const use of paths) {
    if (!hasAccess(use, rule)) continue;
    const isOutside = use.mayBeInProject ? undefined : isOutsideProject(use.path, facts);
    if (rule.outside_project !== undefined && isOutside !== rule.outside_project) continue;
    if (rule.match?.length && !pathPatterns(rule.match).some((pattern) => isReached(pattern, use, facts))) continue;
    if (rule.except && pathPatterns(rule.except).some((pattern) => isExcepted(pattern, use, facts))) continue;
    const missingFact = rule.outside_project === undefined ? undefined : missingFactFor(use.path, facts);
    if (!missingFact) return { holds: true, found: describePath(use) };
    unsure ??= { holds: false, found: describePath(use), missingFact };
  }
  return isComplete ? (unsure ?? noMatch) : unreadable;
}

function hasAccess({ access, isRecursive, isGlob }: PathUse, rule: PathRule): boolean {
  const isWanted = rule.access === "any" || rule.access === access || (rule.access === "write" && access === "delete");
  const isBulk = isRecursive || isGlob;
  return isWanted && (rule.recursive ?? isRecursive) === isRecursive && (rule.bulk ?? isBulk) === isBulk;
}

/** Undefined for a path that starts with an unknown variable, which is neither inside nor outside as far as is known. */
function isOutsideProject(path: string, { project = unknownProject }: MachineFacts): boolean | undefined {
  return path.startsWith("$") ? undefined : !isWithin(project, path);
}

function missingFactFor(path: string, { project }: MachineFacts): string | undefined {
  if (path.startsWith("~")) return "where the home folder is";
  return project || isWithin(unknownProject, path) ? undefined : "which folder is the project";
}

/** Whether the use may touch a file that fits the pattern. */
function isReached(pattern: PathPattern, { access, path, isRecursive, isGlob }: PathUse, facts: MachineFacts): boolean {
  if (!isGlob && !path.includes(pattern.requiredText)) return false;
  const wanted = namesFor(pattern, facts, path);
  const names = isGlob ? namesOf(path).filter((name) => name !== "**") : namesOf(path);
  const relation = compare(wanted, names, isGlob ? mayFit : undefined);
  if (relation === "fits") return true;
  if (!isRecursive) return false;
  // `rm -r folder/*` empties the folder.
  if (isGlob && names.at(-1) === "*" && compare(wanted, names.slice(0, -1)) === "fits") return true;
  // A search of the whole project is ordinary work, and isn't aimed at any one file in it.
  return relation === "holds" && !(access === "read" && path === (facts.project ?? unknownProject));
}

/**
 * Whether every file that the use touches fits an `except` pattern. A pattern that covers a folder above the project,
 * such as `/tmp/**` for a project in `/tmp`, doesn't except the project's files.
 */
function isExcepted(pattern: PathPattern, { path }: PathUse, facts: MachineFacts): boolean {
  if (!path.includes(pattern.requiredText)) return false;
  const { project = unknownProject } = facts;
  const wanted = namesFor(pattern, facts, path);
  const fits = (names: string[]) => compare(wanted, names) === "fits";
  const isInside = isWithin(project, path);
  if (pattern.startsAt === "anywhere") return fits(namesOf(isInside ? path.slice(project.length) : path));
  if (!fits(namesOf(path))) return false;
  const holdsProject = pattern.startsAt !== "project" && fits(namesOf(project)) && fits(namesOf(project).slice(0, -1));
  return !(holdsProject && (isInside || isWithin(path, project)));
}

function namesFor(
  { startsAt, names }: PathPattern,
  { home, project = unknownProject }: MachineFacts,
  path: string,
): string[] {
  if (startsAt === "project")
    return names[0] === ".." ? namesOf(normalize([project, ...names].join("/"))) : [...namesOf(project), ...names];
  return startsAt === "home" ? [...namesOf(home && !path.startsWith("~") ? home : "~"), ...names] : names;
}
