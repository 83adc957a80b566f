import { paramAt } from "@/lib/core/catalog/params";
import { splitToolId, type ToolDeclaration, type ToolResult } from "@/lib/core/catalog/tool";
import { asText, type JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { matchesTool } from "@/lib/core/rules/tool-matcher";

export interface RuleCall {
  tool: Pick<ToolDeclaration, "id" | "shortName" | "aliases" | "paramAliases" | "paramRoles">;
  params: JsonObject;
  facts?: MachineFacts;
  result?: ToolResult;
}

const targetParams = ["file_path", "path", "filepath", "url", "query", "pattern", "target"];

/**
 * Whether a call matches a rule's triggers. `filesystem.edit` matches any module's `edit`, but `shell.*` only that
 * module.
 */
export function isTriggeredBy(triggers: string[], { tool }: RuleCall): boolean {
  const names = triggers.flatMap((trigger) => trigger.split(/[|,]/)).map((name) => name.trim());
  const actions = names.filter((name) => !name.includes("*")).map((name) => splitToolId(name).action);
  return matchesTool([...names, ...actions], tool);
}

export function paramText(call: RuleCall, name: string): string | undefined {
  return ownParamText(call, name) ?? (name === "target" ? targetOf(call) : undefined);
}

/**
 * The path, URL or query that a call acts on. A leading `./` is dropped, so `./notes.md` and `notes.md` are one target.
 */
export function targetOf(call: RuleCall, names = targetParams): string | undefined {
  for (const name of names) {
    const text = ownParamText(call, name);
    if (text) return text.replace(/^(\.\/)+(?=.)/, "");
  }
  return undefined;
}

function ownParamText({ tool, params }: RuleCall, name: string): string | undefined {
  const value = paramAt(tool, params, name.split("."));
  return value === undefined || value === null ? undefined : asText(value);
}
