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
import { checkHeldText } from "./checks/held-text";
import { checkHooks } from "./checks/hooks";
import { checkLiteralKeys } from "./checks/literal-keys";
import { checkServers } from "./checks/mcp";
import { checkModuleSettings } from "./checks/module-settings";
import { checkReferences } from "./checks/references";
import { placedHooks } from "./graph/placed-hooks";
import { inheritHookIds } from "./hooks/identity";
import { keepTypedParams } from "./hooks/typed-params";
import { checkLateNames, type IsSet } from "./late-names";
import { middlewareSchema } from "./middleware";
import { draftAt } from "./reader/draft";
import { heldTexts } from "./reader/held";
import { parseSource } from "./reader/parse-source";
import { readDraft } from "./reader/read-draft";
import { diagnosticsOf, hasError } from "./reader/report";
import { validate } from "./reader/validate";
import { redactionSchema } from "./redaction";

export interface ReadOptions {
  /** When given, each environment variable or secret that has no value gets a warning. */
  isSet?: IsSet;
  /** What the app's MCP servers offer, so that the names of their tools are checked too. */
  lists?: ToolLists;
  /** The version that the text is to replace. Hooks that have no `id` keep the ones that they have there. */
  previous?: App;
  /** The file was accepted when it was saved, so it is not checked again: a stricter check must not stop it. */
  isStored?: boolean;
}

/** Reads an app file, in any of its spellings. `app` is null when a diagnostic is an error. */
export function readApp(
  text: string,
  { isSet, lists = {}, previous, isStored }: ReadOptions = {},
): { app: App | null; diagnostics: Diagnostic[] } {
  const source = parseSource(text);
  if (source.type === "malformed") return { app: null, diagnostics: diagnosticsOf(text, source.problems) };

  const drafted = readDraft(source, appDialect);
  const app = validate(appSchema, drafted);
  if (app) keepTypedParams(app, drafted.draft);
  if (app && isStored) return { app, diagnostics: [] };
  checkModuleSettings(drafted);
  if (app) {
    const check = { ...findingsOf(drafted), app, lists, tools: allToolsOf(app, lists) };
    checkReferences(check);
    checkConnections(check);
    checkServers(check);
    checkChannels(check);
    checkChannelZones(check);
    checkHooks(check);
    checkTextsOutsideHooks(check);
    checkLateNames(app, check, isSet);
    checkLiteralKeys("app", drafted.draft, check);
  }

  const { problems } = drafted.reading;
  const diagnostics = diagnosticsOf(text, problems);
  if (!app || hasError(problems)) return { app: null, diagnostics };
  if (!previous) return { app, diagnostics };
  const unnamed = placedHooks(app).filter(({ path }) => !draftAt(drafted.draft, [...path, "id"])?.at);
  return { app: inheritHookIds(app, unnamed, previous), diagnostics };
}

function checkTextsOutsideHooks(check: AppCheck): void {
  const { security, runtime, tools } = check.app;
  const texts = [
    ...heldTexts(behaviorSchema, security.behavior, ["security", "behavior"]),
    ...heldTexts(redactionSchema, security.redact_secrets, ["security", "redact_secrets"]),
    ...(["config", "constraints"] as const).flatMap((block) =>
      heldTexts(shell[block], tools.modules[shell.id]?.[block], ["tools", "modules", shell.id, block]),
    ),
    ...runtime.middleware.flatMap((entry, index) =>
      heldTexts(middlewareSchema, entry, ["runtime", "middleware", index]),
    ),
  ];
  for (const held of texts) checkHeldText(held, check);
}
