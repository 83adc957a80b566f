import { connect, unenforceable } from "@/lib/core/catalog/database";
import { canonicalParams, paramName } from "@/lib/core/catalog/params";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { type JsonObject, mapStrings, type Path, valueAt } from "@/lib/core/json";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { isLateBound, isReservedName } from "@/lib/core/template/late-bound";
import { placeholdersIn } from "@/lib/core/template/parse";
import type { AppCheck, Findings } from "./findings";

/** Reports placeholders inside SQL text, whose values would be run as SQL. `params` are the templates at `path`. */
export function checkSqlText(tool: ToolDeclaration, params: JsonObject, path: Path, findings: Findings): void {
  if (splitToolId(tool.id).module !== "database") return;
  mapStrings(params, (text, at) => {
    const [first, , inner] = at;
    const name = paramName(tool, String(first));
    if (name !== "query" && (name !== "statements" || inner === "params")) return text;
    for (const { source, terms } of placeholdersIn(text)) {
      if (terms.every((term) => term.type === "literal" || isLateBound(term))) continue;
      const fix = `Write \`:p0\` in its place, with no quotes, and add \`params: ["${source}"]\` beside the query.`;
      findings.error([...path, ...at], `${quoted(source)} would be run as SQL. ${fix}`, { text: source });
    }
    return text;
  });
}

/**
 * Checks the `connect` steps in `database.setup`. A mistake is an error, since ignoring it could drop a restriction.
 */
export function checkConnections(check: AppCheck): void {
  const path = ["tools", "modules", "database", "setup"];
  for (const [index, { action, params }] of (check.app.tools.modules.database?.setup ?? []).entries()) {
    if (action.toLowerCase() !== "connect") continue;
    const at = [...path, index, "params"];
    const given = canonicalParams(connect, params);
    if (isReservedName(String(given.password_env))) {
      check.error([...at, "password_env"], "That is one of Sluice's own settings, which no app can read. Use another.");
    }
    for (const issue of connect.input.safeParse(given).error?.issues ?? []) {
      const inner = issue.path.map(String);
      const found = valueAt(given, inner);
      if (issue.code === "unrecognized_keys") {
        for (const key of issue.keys) {
          const why = valueAt(unenforceable, [key]) ?? "is unknown. Use `preset`, `blocked_keywords` or `max_rows`.";
          check.error([...at, ...inner, key], `${quoted(key)} ${why}`, { key: true });
        }
      } else if (found !== undefined && !(inner[0] === "port" && String(found).includes("{{"))) {
        check.error([...at, ...inner], `Fix ${quoted(inner.join("."))}. ${issue.message}.`);
      }
    }
  }
}
