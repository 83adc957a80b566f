import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { type Diagnostic, SluiceError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { runTest } from "@/lib/core/simulation/run-test";
import type { App } from "@/lib/core/spec/app";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { grantToHooks } from "@/lib/core/spec/graph/access";
import type { AppFile } from "@/lib/core/spec/graph/gesture-result";
import { type ReadOptions, readApp } from "@/lib/core/spec/read-app";
import { type AppChange, editsFor, toolsCalledBy } from "./app-changes";

/** An app's text, with what it takes to read it. `packs` must also hold any pack that a change adds. */
export interface DraftSource extends Pick<ReadOptions, "packs" | "lists" | "previous"> {
  text: string;
}

/** An app with proposed changes, and the result of checking it. */
export interface AppDraft {
  /** The app's whole text, with the changes made. */
  yaml: string;
  /** Null when the text is not valid. */
  app: App | null;
  /** For each change, the id that its hook has, or its pack's name. */
  ids: string[];
  /** The new errors and warnings, and the failures of the new tests. Empty for a draft that is fit to show. */
  problems: string[];
  /** Only the failures of the new tests. */
  failures: string[];
}

/** Reads the app that is to be changed. Throws if it has an error. */
export function readSource({ text, ...options }: DraftSource): { app: App; diagnostics: Diagnostic[] } {
  const { app, diagnostics } = readApp(text, options);
  if (app) return { app, diagnostics };
  const error = diagnostics.find(({ severity }) => severity === "error");
  const message = `The app has an error on line ${error?.line}. Fix that first: ${error?.message}`;
  throw new SluiceError("invalid", message, diagnostics);
}

/** Gives the tests to add, as a file has them. `app` already has the changes. */
type TestsFor = (changed: { ids: string[]; app: App }) => Json[];

/**
 * Makes changes to an app's text, adds tests for them, and checks the result. All other text stays as it is, and
 * nothing is saved. Throws a `SluiceError` for a change that can't be made, such as an exception to a required pack.
 */
export function draftApp(source: DraftSource, changes: AppChange[], testsFor: TestsFor = () => []): AppDraft {
  const { text: original, ...options } = source;
  const before = readSource(source);
  const ids: string[] = [];
  let file: AppFile = { text: original, app: before.app };
  // A new hook is invalid until its modules are added, so the checks are skipped here and run once at the end.
  function edit(edits: Edit[]): boolean {
    if (edits.length === 0) return true;
    const text = applyEdits(file.text, edits);
    const { app } = readApp(text, { ...options, isStored: true, hasNewPacks: true });
    file = { text, app: app ?? file.app };
    return app !== null;
  }
  const isReadable = changes.every((change) => {
    const { edits, id } = editsFor(file, change);
    ids.push(id);
    if (!edit(edits)) return false;
    return change.type !== "add_hook" || toolsCalledBy(file, id).every((tool) => edit(grantToHooks(file.app, tool)));
  });

  const tests = isReadable ? testsFor({ ids, app: file.app }) : [];
  const yaml = applyEdits(
    file.text,
    tests.map((value) => ({ type: "insert", path: ["dev", "tests"], value })),
  );
  const { app, diagnostics } = readApp(yaml, options);
  const known = new Set(before.diagnostics.map(({ message }) => message));
  const introduced = diagnostics.filter(({ message }) => !known.has(message));
  const problems = introduced.map(({ path, message }) => `${path}: ${message}`);
  if (!app) return { yaml, app, ids, problems, failures: [] };

  const tools = allToolsOf(app, options.lists);
  const added = app.dev.tests.slice(app.dev.tests.length - tests.length);
  const failures = added.flatMap((test) => runTest(app, tools, test).map((why) => `Test "${test.name}": ${why}`));
  return { yaml, app, ids, problems: [...problems, ...failures], failures };
}
