import type { Diagnostic } from "@/lib/core/errors";
import type { Path } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { actingAgents } from "@/lib/core/spec/app";
import { checkDestination } from "@/lib/core/spec/checks/destinations";
import { type AppCheck, type Findings, findingsOf } from "@/lib/core/spec/checks/findings";
import { placedActions, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { type Exception, exceptedIn, partsTaking, patternKinds } from "@/lib/core/spec/hooks/exceptions";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import type { CanonicalTree } from "@/lib/core/spec/reader/read-tree";
import { diagnosticsOf, type Problem } from "@/lib/core/spec/reader/report";
import { childOf, childrenOf, type Tree } from "@/lib/core/spec/reader/tree";
import { placeholdersIn } from "@/lib/core/template/parse";
import type { AppliedPack } from "./apply-packs";
import type { ChosenPack } from "./choose-packs";
import { type Pack, shortHookId } from "./read-pack";

/** Reports a mistake in a pack's text where the app lists the pack, with the file and position that it has there. */
export function reportInPack({ text, path }: ChosenPack, found: Diagnostic, findings: Findings): void {
  const { line, column, severity, message } = found;
  const where = text.file ? `${text.file}:${line}:${column}` : `the pack ${quoted(text.name)}, line ${line}`;
  (severity === "error" ? findings.error : findings.warn)([...path, "use"], `In ${where}: ${message}`);
}

/** Checks an app's `with` and `except` against what the pack declares. */
export function checkUse({ use, path }: ChosenPack, pack: Pack, { tree }: CanonicalTree, findings: Findings): void {
  if (!use) return;
  const name = quoted(pack.name);
  const declared = Object.keys(pack.params);
  for (const [key, value] of Object.entries(use.with)) {
    const at = [...path, "with", key];
    if (!declared.includes(key)) {
      findings.error(at, `${name} has no parameter ${quoted(key)}. ${advice(key, declared)}`, { key: true });
    } else if (value === null) {
      findings.error(at, `${quoted(key)} is empty. Give it a value, or remove the line.`);
    } else if (typeof value === "object" && typeof pack.params[key]?.default !== "object") {
      const conditions = childrenOf(childOf(childOf(tree, "runtime"), "hooks")).flatMap(
        (hook) => childOf(hook, "condition") ?? [],
      );
      if (!conditions.some((condition) => isPartOfText(key, condition))) continue;
      findings.error(at, `${name} uses ${quoted(key)} inside a condition's text, so it takes one value.`);
    }
  }
  for (const [key, parameter] of Object.entries(pack.params)) {
    if ((parameter.default ?? null) !== null || Object.hasOwn(use.with, key)) continue;
    findings.error([...path, "use"], `${name} needs a value for ${quoted(key)}. Set it under \`with\`.`);
  }

  const ids = pack.app.runtime.hooks.map(({ id }) => id);
  for (const [index, written] of use.except.entries()) {
    const id = shortHookId(written, pack.name);
    if (!ids.includes(id))
      findings.error([...path, "except", index], `${name} has no hook ${quoted(id)}. ${advice(id, ids)}`);
  }
  for (const [index, exception] of (use.exceptions ?? []).entries()) {
    checkException(exception, pack, [...path, "exceptions", index], findings);
  }
}

function checkException(exception: Exception & { hook: string }, pack: Pack, path: Path, findings: Findings): void {
  const { hooks } = pack.app.runtime;
  const id = shortHookId(exception.hook, pack.name);
  const hook = hooks.find((each) => each.id === id);
  if (!hook) {
    const ids = hooks.map((each) => each.id);
    findings.error([...path, "hook"], `${quoted(pack.name)} has no hook ${quoted(id)}. ${advice(id, ids)}`);
    return;
  }
  const kinds = patternKinds.filter((kind) => exception[kind]?.length);
  if (kinds.length === 0 && !exception.when) findings.error(path, "An exception needs `commands`, `paths` or `when`.");
  for (const kind of kinds.filter((each) => partsTaking(each, hook.condition).length === 0)) {
    const lack = `${quoted(id)} has no ${quoted(exceptedIn[kind])}`;
    findings.warn([...path, kind], `${lack}, so ${quoted(kind)} changes nothing. Use \`when\`.`);
  }
}

/** Whether a parameter was filled into a longer text, where a list would become JSON and match nothing. */
function isPartOfText(param: string, tree: Tree): boolean {
  if (tree.type !== "scalar") return childrenOf(tree).some((child) => isPartOfText(param, child));
  return placeholdersIn(tree.template ?? "").some(({ terms }) =>
    terms.some((term) => term.type === "path" && term.path.join(".") === `params.${param}`),
  );
}

/** Checks that this app has the tools that the pack's hooks call, which can't be checked for the pack alone. */
export function checkPackInApp(chosen: ChosenPack, hooks: Hook[], canonical: CanonicalTree, check: AppCheck): void {
  const problems: Problem[] = [];
  const inPack = { ...check, ...findingsOf({ ...canonical, reading: { ...canonical.reading, problems } }) };
  for (const [index, hook] of hooks.entries()) {
    for (const { step, path } of hook.enabled ? placedActions({ hook, path: ["runtime", "hooks", index] }) : []) {
      checkDestination(step, path, actingAgents(check.app), inPack);
    }
  }
  for (const found of diagnosticsOf(canonical.text, problems)) reportInPack(chosen, found, check);
}

/** Checks the limit on hooks, and that no hook has the id of a pack's hook, since the two would share their history. */
export function checkHookIds(packs: AppliedPack[], check: AppCheck): void {
  const owners = new Map(packs.flatMap(({ name, hooks }) => hooks.map(({ id }) => [id, name])));
  const own = placedHooks(check.app);
  for (const { hook, path } of own) {
    const pack = owners.get(hook.id);
    if (pack) check.error([...path, "id"], `The pack ${quoted(pack)} has a hook with this id. Rename this one.`);
  }
  const count = own.length + owners.size;
  if (own.length <= limits.hooksPerApp && count > limits.hooksPerApp) {
    const message = `An app can have ${limits.hooksPerApp} hooks, and with its packs this has ${count}. Remove some.`;
    check.error(["runtime", "packs"], message);
  }
}
