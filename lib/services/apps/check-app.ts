import { type Diagnostic, isSluiceError, SluiceError } from "@/lib/core/errors";
import type { Path } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import type { App } from "@/lib/core/spec/app";
import { pipelinesNamedIn } from "@/lib/core/spec/checks/references";
import { placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { hasGeneratedId } from "@/lib/core/spec/hooks/identity";
import { type IsSet, lateBoundNamesIn } from "@/lib/core/spec/late-bound-names";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";
import { readApp } from "@/lib/core/spec/read-app";
import { spanAt } from "@/lib/core/spec/reader/locate";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { diagnosticsOf } from "@/lib/core/spec/reader/report";
import { isLongerThan } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { currentVersion, loadApp } from "@/lib/store/apps/app-versions";
import { toolListsIn, toolListsOf } from "@/lib/store/apps/mcp-tool-lists";
import { packLibraryFor } from "@/lib/store/packs/pack-library";
import { pipelinesOfApp } from "@/lib/store/pipelines/saved-pipelines";
import { credentialsOf } from "@/lib/store/settings/credentials";

const appIdPath = ["app", "app_id"];

/** Reads a file that is about to be saved, with the checks that only the server can make. Throws on any error. */
export async function checkApp(actor: Actor, yaml: string, expectedId?: string) {
  requireStorable(yaml);
  const packs = await packLibraryFor(packsListedIn(yaml).map(parsePackReference));
  const { app, diagnostics } = readApp(yaml, { packs });
  if (!app) throw refusal(diagnostics);
  const appId = app.app.app_id;
  if (expectedId !== undefined && appId !== expectedId) {
    throw refusal(
      errorAt(yaml, appIdPath, `This is being saved as "${expectedId}", but says "${appId}". Make the two the same.`),
    );
  }
  if (appId === "new")
    throw refusal(errorAt(yaml, appIdPath, "/apps/new is the page that creates apps. Pick another id."));

  const isSet = await namesThatAreSet(actor, app);
  const toolLists = await toolListsOf(appId, app);
  const previous = placedHooks(app).some(hasGeneratedId) ? await savedApp(appId) : undefined;
  const pipelines = pipelinesNamedIn(app).length > 0 ? await pipelinesOfApp(appId, actor.id) : undefined;
  if (!isSet && toolLists.length === 0 && !previous && !pipelines) return { app, diagnostics };
  const again = readApp(yaml, { isSet, lists: toolListsIn(toolLists), pipelines, previous, packs });
  return { app: again.app ?? app, diagnostics: again.diagnostics };
}

/**
 * The app's saved version. Returns nothing for a new app, or if that version has errors, so that it can still be fixed.
 */
async function savedApp(appId: string): Promise<App | undefined> {
  const version = await currentVersion(appId);
  if (version === undefined) return undefined;
  try {
    return (await loadApp(appId, version)).app;
  } catch (error) {
    if (isSluiceError(error) && error.code === "invalid") return undefined;
    throw error;
  }
}

/** Refuses a file that is too large, or that Postgres could not keep exactly. */
export function requireStorable(text: string): void {
  if (isLongerThan(text, limits.fileBytes)) {
    throw new SluiceError("too_large", `The file is over the limit of ${formatBytes(limits.fileBytes)}. Shorten it.`);
  }
  const unstorable = text.search(/[\0\p{Surrogate}]/u);
  if (unstorable >= 0) {
    const message = "This character is not text. Remove it, or save the file as UTF-8.";
    const span = { start: unstorable, end: unstorable + 1 };
    throw refusal(diagnosticsOf(text, [{ severity: "error", message, path: [], span }]));
  }
}

/** The error for a file that can't be saved. */
export function refusal(diagnostics: Diagnostic[]): SluiceError {
  const first = diagnostics.find(({ severity }) => severity === "error");
  return new SluiceError("invalid", `Nothing was saved. Line ${first?.line}: ${first?.message}`, diagnostics);
}

export function errorAt(yaml: string, path: Path, message: string): Diagnostic[] {
  const source = parseSource(yaml);
  const span = source.type === "parsed" ? spanAt(yaml, source.tree, path) : { start: 0, end: 0 };
  return diagnosticsOf(yaml, [{ severity: "error", message, path, span }]);
}

/** Returns a test of whether a variable or secret is set, or nothing if the file names none. */
async function namesThatAreSet(actor: Actor, app: App): Promise<IsSet | undefined> {
  if (lateBoundNamesIn(app).length === 0) return undefined;

  const inReach = (await credentialsOf(actor.id)).filter(({ appId }) => appId === null || appId === app.app.app_id);
  const stored = new Set(inReach.map(({ name }) => name));
  return (root, name) => Boolean(process.env[name]) || (root === "secret" && stored.has(name));
}
