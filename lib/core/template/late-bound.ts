import type { Path } from "@/lib/core/json";
import type { Term } from "./parse";
import type { Quoting } from "./shell-quoting";

/**
 * The placeholder roots that are late-bound: only the server knows their values, and it fills them in just before use.
 */
export const lateBoundRoots = ["env", "secret", "sys", "workdir", "workspace"];

export const systemFacts = [
  ...["timestamp", "date", "time", "hostname", "platform", "os", "arch", "cwd", "user", "pid", "home", "tmpdir"],
  ...["locale", "shell", "path_sep", "is_windows", "is_linux", "is_macos"],
];

/** Environment variables that aren't secret. Hiding their values in results would garble paths and protect nothing. */
const publicNames = ["PWD", "HOME", "USER", "PATH", "SHELL", "LANG", "TZ", "TMPDIR"];

export interface LateBoundPart {
  source: string;
  terms: Term[];
  /** Set inside a shell command. */
  quoting?: Quoting;
}

/**
 * A string with late-bound placeholders, such as `{{secret.X}}`, which are filled in just before use. It is stored
 * beside the rendered value, not inside it, so that text from a tool or a model can't pose as a reference to a secret.
 */
export interface LateBoundText {
  path: Path;
  parts: (string | LateBoundPart)[];
}

export function isLateBound(term: Term): boolean {
  return term.type === "path" && lateBoundRoots.includes(term.path[0] ?? "");
}

/** Whether a term reads a secret or a non-public environment variable, whose value must be hidden in results. */
export function isSecretTerm(term: Term): boolean {
  if (term.type !== "path") return false;
  return term.path[0] === "secret" || (term.path[0] === "env" && !publicNames.includes(term.path[1] ?? ""));
}

export function holdsSecret(late: LateBoundText[] = []): boolean {
  return late.some(({ parts }) => parts.some((part) => typeof part !== "string" && part.terms.some(isSecretTerm)));
}

/** Whether the name is one of Sluice's own settings, which no app file may read. */
export function isReservedName(name: string): boolean {
  return /^(SLUICE_.*|DATABASE_URL|SMTP_URL)$/i.test(name);
}

/** The late-bound texts under one key of a value, with their paths made relative to that key. */
export function lateBoundUnder(key: string, late: LateBoundText[] = []): LateBoundText[] {
  return late.filter(({ path }) => path[0] === key).map(({ path, parts }) => ({ path: path.slice(1), parts }));
}
