import { allToolsOf, type ToolLists } from "@/lib/core/catalog/mcp-tools";
import { shell } from "@/lib/core/catalog/shell";
import type { Diagnostic } from "@/lib/core/errors";
import { type App, appSchema } from "./app";
import { appDialect } from "./app-dialect";
import { behaviorSchema } from "./behavior";
import { checkChannelZones } from "./checks/channel-zones";
import { checkChannels } from "./checks/channels";
import { checkConnections } from "./checks/database";
import { type AppCheck, findingsOf } from "./checks/findings";
import { checkHooks } from "./checks/hooks";
import { checkLiteralKeys } from "./checks/literal-keys";
import { checkServers } from "./checks/mcp";
import { checkModuleSettings } from "./checks/module-settings";
import { checkPipelines, checkReferences, type KnownPipelines } from "./checks/references";
import { checkTypedString } from "./checks/typed-strings";
import { placedHooks } from "./graph/placed-hooks";
import { inheritHookIds } from "./hooks/identity";
import { keepTypedParams } from "./hooks/typed-params";
import { checkLateBoundNames, type IsSet } from "./late-bound-names";
import { middlewareSchema } from "./middleware";
import { applyPacks } from "./pack/apply-packs";
import type { PackLibrary } from "./pack/pack-library";
import { packUsesSchema } from "./pack/pack-use";
import { parseSource } from "./reader/parse-source";
import { readTree } from "./reader/read-tree";
import { diagnosticsOf, hasError } from "./reader/report";
import { subtreeAt, type Tree } from "./reader/tree";
import { typedStringsIn } from "./reader/typed-strings";
import { validate } from "./reader/validate";
import { redactionSchema } from "./redaction";

export interface ReadOptions {
  /** When given, each environment variable or secret that has no value gets a warning. */
  isSet?: IsSet;
  /** What the app's MCP servers offer, so that the names of their tools are checked too. */
  lists?: ToolLists;
  /** When given, each `run_pipeline` action that names none of these gets a warning. */
  pipelines?: KnownPipelines;
  /** The version that the text replaces. Hooks with no `id` keep the ids that they had in it. */
  previous?: App;
  /** The file was accepted when it was saved, so it is not checked again: a stricter check must not stop it. */
  isStored?: boolean;
  /** The texts of its packs. Without them, `runtime.packs` is read but no pack is applied. */
  packs?: PackLibrary;
  /** Set with `isStored` if the app's packs have changed since it was saved, so that they are checked against it. */
  hasNewPacks?: boolean;
}

/** Reads an app file, in any of its spellings. `app` is null when a diagnostic is an error. */
export function readApp(
  text: string,
  { isSet, lists = {}, pipelines, previous, isStored, packs, hasNewPacks }: ReadOptions = {},
): { app: App | null; diagnostics: Diagnostic[] } {
  const source = parseSource(text);
  if (source.type === "malformed") return { app: null, diagnostics: diagnosticsOf(text, source.problems) };

  const canonical = readTree(source, appDialect);
  const { problems } = canonical.reading;
  const own = validate(appSchema, canonical);
  if (!own || !isStored) checkModuleSettings(canonical);
  if (!own) return { app: null, diagnostics: diagnosticsOf(text, problems) };
  keepTypedParams(own, canonical.tree);

  const check = { ...findingsOf(canonical), app: own, lists, tools: allToolsOf(own, lists) };
  if (isStored) problems.length = 0;
  else checkApp(check, canonical.tree, { isSet, pipelines });
  const isUnchanged = Boolean(isStored && !hasNewPacks);
  const app = packs ? applyPacks(check, { library: packs, tree: canonical.tree, isStored: isUnchanged }) : own;
  if (isUnchanged) return { app, diagnostics: [] };

  const diagnostics = diagnosticsOf(text, problems);
  if (hasError(problems)) return { app: null, diagnostics };
  if (!previous) return { app, diagnostics };
  const unnamed = placedHooks(app).filter(({ path }) => !subtreeAt(canonical.tree, [...path, "id"])?.at);
  return { app: inheritHookIds(app, unnamed, previous), diagnostics };
}

function checkApp(check: AppCheck, tree: Tree, { isSet, pipelines }: ReadOptions): void {
  checkReferences(check);
  if (pipelines) checkPipelines(check, pipelines);
  checkConnections(check);
  checkServers(check);
  checkChannels(check);
  checkChannelZones(check);
  checkHooks(check);
  checkTextsOutsideHooks(check);
  checkLateBoundNames(check.app, check, isSet);
  checkLiteralKeys("app", tree, check);
}

function checkTextsOutsideHooks(check: AppCheck): void {
  const { security, runtime, tools } = check.app;
  const texts = [
    ...typedStringsIn(behaviorSchema, security.behavior, ["security", "behavior"]),
    ...typedStringsIn(redactionSchema, security.redact_secrets, ["security", "redact_secrets"]),
    ...(["config", "constraints"] as const).flatMap((block) =>
      typedStringsIn(shell[block], tools.modules[shell.id]?.[block], ["tools", "modules", shell.id, block]),
    ),
    ...typedStringsIn(packUsesSchema, runtime.packs, ["runtime", "packs"]),
    ...runtime.middleware.flatMap((entry, index) =>
      typedStringsIn(middlewareSchema, entry, ["runtime", "middleware", index]),
    ),
  ];
  for (const typed of texts) checkTypedString(typed, check);
}
