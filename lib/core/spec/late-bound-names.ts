import { type Json, mapStrings, type Path } from "@/lib/core/json";
import { isLateBound, isReservedName, systemFacts } from "@/lib/core/template/late-bound";
import { placeholdersIn } from "@/lib/core/template/parse";
import type { Findings } from "./checks/findings";
import { advice, quoted } from "./reader/nearest";

type LateRoot = "env" | "secret";
/** Whether an environment variable or a secret has a value. */
export type IsSet = (root: LateRoot, name: string) => boolean;

/** One `{{env.NAME}}` or `{{secret.NAME}}` in a file. It is late-bound: looked up on use, not when the file is read. */
export interface LateBoundName {
  root: LateRoot;
  name: string;
  path: Path;
}

function latePlaceholdersIn(value: Json) {
  const found: { source: string; paths: string[][]; hasFallback: boolean; path: Path }[] = [];
  mapStrings(value, (text, path) => {
    // A placeholder inside a variable is reported where the variable is used, not where it is defined.
    if (!text.includes("{{") || (path[0] === "dev" && path[1] === "variables")) return text;
    for (const { source, terms } of placeholdersIn(text)) {
      const paths = terms.flatMap((term) => (term.type === "path" && isLateBound(term) ? [term.path] : []));
      const hasFallback = terms.slice(1).some((term) => term.type === "literal" || !isRoot(term.path[0]));
      if (paths.length > 0) found.push({ source, paths, hasFallback, path });
    }
    return text;
  });
  return found;
}

function isRoot(root: string | undefined): root is LateRoot {
  return root === "env" || root === "secret";
}

function namesOf(paths: string[][]) {
  return paths.flatMap(([root, ...rest]) => (isRoot(root) ? [{ root, name: rest.join(".") }] : []));
}

/** Each use of an environment variable or a secret in a validated file. `rangeOf` turns its path into a position. */
export function lateBoundNamesIn(file: object): LateBoundName[] {
  return latePlaceholdersIn(file as Json).flatMap(({ paths, path }) =>
    namesOf(paths).map((each) => ({ ...each, path })),
  );
}

export function checkLateBoundNames(file: object, findings: Findings, isSet?: IsSet): void {
  for (const { source, paths, hasFallback, path } of latePlaceholdersIn(file as Json)) {
    const focus = { text: source };
    for (const [root, fact = ""] of paths) {
      if (root !== "sys" || systemFacts.includes(fact)) continue;
      findings.error(path, `${quoted(source)} reads nothing. ${advice(fact, systemFacts)}`, focus);
    }

    const names = namesOf(paths);
    const reserved = names.find(({ name }) => isReservedName(name));
    const [first] = names;
    if (reserved) {
      const message = `${quoted(reserved.name)} is one of Sluice's own settings, which no app can read. Use another name.`;
      findings.error(path, message, focus);
    } else if (first && isSet && !hasFallback && !names.some(({ root, name }) => isSet(root, name))) {
      const where = first.root === "env" ? "the server's environment" : "the app's secrets or the server's environment";
      findings.warn(path, `${quoted(first.name)} isn't set. Add it to ${where} before it is used.`, focus);
    }
  }
}
