import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, type JsonObject, type Path } from "@/lib/core/json";
import type { AgentAdapter } from "./adapter";

/**
 * The text of an agent's settings file with `command` on every event, in place of the app's earlier entries. Other
 * settings, comments and indentation stay. `text` is empty when there is no file yet.
 */
export function addHooks(
  agent: AgentAdapter,
  text: string,
  hook: { appId: string; command: string; seconds?: number },
): string {
  const { settings } = agent;
  if ("plugin" in settings) return settings.plugin(hook.command);
  let edited = removeHooks(agent, text.trim() ? text : "{}\n", hook.appId);
  for (const [key, value] of Object.entries(settings.required ?? {})) {
    if (parse(edited.trim())[key] === undefined) edited = edit(edited, [key], value);
  }
  for (const [event, entry] of Object.entries(settings.entries(hook.command, hook.seconds))) {
    edited = edit(edited, ["hooks", event, -1], entry);
  }
  return edited;
}

/** The text without Sluice's entries for one app or, with no `appId`, for any. A plugin file's text becomes empty. */
export function removeHooks(agent: AgentAdapter, text: string, appId?: string): string {
  if ("plugin" in agent.settings) return runsSluice({ text: text.replaceAll('\\"', '"') }, appId) ? "" : text;
  let edited = text;
  for (const [event, entries] of Object.entries(hooksIn(agent, text))) {
    if (!entries.flatMap(handlersOf).some((handler) => runsSluice(handler, appId))) continue;
    const kept = entries.flatMap((entry) => withoutSluice(entry, appId));
    edited = edit(edited, ["hooks", event], kept.length > 0 ? kept : undefined);
  }
  const isEmptied = edited !== text && Object.keys(hooksIn(agent, edited)).length === 0;
  return isEmptied ? edit(edited, ["hooks"], undefined) : edited;
}

/** Each event's list of entries. Some agents keep other settings beside them. */
function hooksIn(agent: AgentAdapter, text: string): Record<string, Json[]> {
  const errors: ParseError[] = [];
  const source = text.replace(/^\uFEFF/, "");
  const settings: Json = parse(source, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const hooks = isObject(settings) ? (settings.hooks ?? {}) : undefined;
  if (errors.length > 0 || !isObject(hooks)) {
    const line = source.slice(0, errors[0]?.offset ?? 0).split("\n").length;
    throw new SluiceError("invalid", `${agent.name}'s settings are not a valid JSON object. Fix line ${line} first.`);
  }
  return Object.fromEntries(Object.entries(hooks).filter((pair): pair is [string, Json[]] => Array.isArray(pair[1])));
}

/** An entry is a handler, or a group that has them under `hooks`. */
function handlersOf(entry: Json): Json[] {
  return isObject(entry) && Array.isArray(entry.hooks) ? entry.hooks : [entry];
}

function withoutSluice(entry: Json, appId?: string): Json[] {
  const handlers = handlersOf(entry);
  const kept = handlers.filter((handler) => !runsSluice(handler, appId));
  if (kept.length === handlers.length) return [entry];
  return kept.length > 0 ? [{ ...(entry as JsonObject), hooks: kept }] : [];
}

const sluiceHandler = /\bsluice[\w.-]*["']? hook ["']?([\w.-]+)|\/api\/v1\/apps\/([\w.-]+)\/(?:claude-code|agents\/)/;

function runsSluice(handler: Json, appId?: string): boolean {
  return Object.values(isObject(handler) ? handler : {}).some((value) => {
    const match = typeof value === "string" ? sluiceHandler.exec(value) : null;
    return match !== null && (appId === undefined || match.includes(appId));
  });
}

function edit(text: string, path: Path, value: Json | undefined): string {
  const [, bom = "", source = ""] = /^(\uFEFF?)(.*)$/s.exec(text) ?? [];
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return bom + applyEdits(source, modify(source, path, value, { formattingOptions }));
}
