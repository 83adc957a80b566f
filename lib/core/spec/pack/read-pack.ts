import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import type { Diagnostic } from "@/lib/core/errors";
import { type App, appSchema } from "@/lib/core/spec/app";
import { type Findings, findingsOf } from "@/lib/core/spec/checks/findings";
import { checkHooks } from "@/lib/core/spec/checks/hooks";
import { checkLiteralKeys } from "@/lib/core/spec/checks/literal-keys";
import { checkTypedString } from "@/lib/core/spec/checks/typed-strings";
import type { HookTest } from "@/lib/core/spec/hook-tests";
import { keepTypedParams } from "@/lib/core/spec/hooks/typed-params";
import { checkLateBoundNames } from "@/lib/core/spec/late-bound-names";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { type CanonicalTree, readTree } from "@/lib/core/spec/reader/read-tree";
import { diagnosticsOf, hasError } from "@/lib/core/spec/reader/report";
import { findKey, subtreeAt } from "@/lib/core/spec/reader/tree";
import { typedStringsIn } from "@/lib/core/spec/reader/typed-strings";
import { validate } from "@/lib/core/spec/reader/validate";
import { redactionSchema } from "@/lib/core/spec/redaction";
import { type PackHeader, packSchema } from "./pack";
import { type PackInputs, packDialectFor, packNameOf } from "./pack-dialect";

export interface Pack extends PackHeader {
  /**
   * An app that has every built-in module, no agents, and only the pack's hooks and tests. A dry run or a test of the
   * pack runs on this. Its hooks have their ids as the file gives them, without `PACK/`.
   */
  app: App;
}

export interface ReadPack {
  /** Null when a diagnostic is an error. */
  pack: Pack | null;
  diagnostics: Diagnostic[];
  /** Where each value was written. Unset when the text is not YAML. */
  canonical?: CanonicalTree;
}

/** Reads a pack file. With `isStored` it was accepted when it was saved, and is not checked again. */
export function readPack(text: string, { isStored, ...inputs }: PackInputs & { isStored?: boolean } = {}): ReadPack {
  const source = parseSource(text);
  if (source.type === "malformed") return { pack: null, diagnostics: diagnosticsOf(text, source.problems) };

  const canonical = readTree(source, packDialectFor(inputs));
  const { problems } = canonical.reading;
  const file = validate(packSchema, canonical);
  if (!file) return { pack: null, diagnostics: diagnosticsOf(text, problems), canonical };

  const { name, description, required } = file.pack;
  const blank = appSchema.parse({
    app: { app_id: "pack", name, description },
    tools: { modules: Object.fromEntries(moduleDeclarations.map(({ id }) => [id, {}])) },
  });
  const app: App = {
    ...blank,
    runtime: { ...blank.runtime, hooks: file.runtime.hooks.map((hook) => (required ? { ...hook, required } : hook)) },
    security: file.security,
    dev: { ...blank.dev, tests: file.dev.tests.map((test) => withShortIds(test, name)) },
  };
  keepTypedParams(app, canonical.tree);
  const pack = { ...file.pack, app };
  if (isStored) return { pack, diagnostics: [], canonical };

  checkPack(pack, canonical);
  return { pack: hasError(problems) ? null : pack, diagnostics: diagnosticsOf(text, problems), canonical };
}

function checkPack(pack: Pack, canonical: CanonicalTree): void {
  const { app } = pack;
  const check = { ...findingsOf(canonical), app, lists: {}, tools: allToolsOf(app), isPack: true };
  checkParameters(pack, check);
  checkHooks(check);
  for (const typed of typedStringsIn(redactionSchema, app.security.redact_secrets, ["security", "redact_secrets"])) {
    checkTypedString(typed, check);
  }
  checkLateBoundNames({ runtime: app.runtime }, check);
  checkLiteralKeys("app", canonical.tree, check);
  for (const [index, { id }] of app.runtime.hooks.entries()) {
    const path = ["runtime", "hooks", index];
    if (subtreeAt(canonical.tree, [...path, "id"])?.at || !/_\d+$/.test(id)) continue;
    check.warn(path, `Apps know this hook as ${quoted(id)}, which changes when hooks move. Give it an \`id\`.`);
  }
}

function checkParameters({ params, required }: Pack, findings: Findings): void {
  for (const [name, parameter] of Object.entries(params)) {
    const path = ["pack", "params", name];
    if (!/^[a-z_][\w-]*$/i.test(name)) {
      findings.error(path, "A parameter's name is made of letters, digits, `-` and `_`.", { key: true });
    } else if (required && (parameter.default ?? null) === null) {
      findings.error(path, "No app can set a parameter of a required pack. Give it a `default`.", { key: true });
    }
  }
}

/** A pack's test may name a hook with or without `PACK/`. */
function withShortIds({ expect, ...test }: HookTest, packName: string): HookTest {
  const short = (id: string) => shortHookId(id, packName);
  const { fired, skipped, refused_by } = expect;
  const ids = { fired: fired?.map(short), skipped: skipped?.map(short), refused_by: refused_by && short(refused_by) };
  return { ...test, expect: { ...expect, ...ids } };
}

/** A hook's id as its pack's file gives it. */
export function shortHookId(id: string, packName: string): string {
  return id.startsWith(`${packName}/`) ? id.slice(packName.length + 1) : id;
}

/** Whether the text is a pack file, as opposed to an app or a pipeline. It works on invalid YAML too. */
export function isPackText(text: string): boolean {
  const source = parseSource(text);
  if (source.type === "malformed") return /^\uFEFF?pack:/im.test(text);
  return findKey(source.tree, "pack") !== undefined && findKey(source.tree, "app") === undefined;
}

/** The name that a pack file gives itself, even when it has errors. */
export function packNameIn(text: string): string | undefined {
  const source = parseSource(text);
  return source.type === "parsed" ? packNameOf(source.tree) : undefined;
}
