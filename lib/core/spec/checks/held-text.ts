import { isAgentModule, usualOutsideTools } from "@/lib/core/agents/outside-tools";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { parseExpression } from "@/lib/core/expression/expression";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import type { HeldText } from "@/lib/core/spec/reader/held";
import { nearest, quoted } from "@/lib/core/spec/reader/nearest";
import type { AppCheck } from "./findings";
import { mayBeUnlisted } from "./mcp";

/** Checks the text that means the same in a hook, a rule or a middleware. */
export function checkHeldText({ holds, text, path }: HeldText, check: AppCheck): void {
  if (holds === "pattern") check.attempt(path, () => compilePattern(text));
  if (holds === "expression") check.attempt(path, () => parseExpression(text));
  if (holds !== "tool-pattern") return;

  const isForOutside = check.app.agents.length === 0;
  const tools = isForOutside ? [...check.tools, ...usualOutsideTools()] : check.tools;
  for (const glob of text.split("|").map((each) => each.trim())) {
    if (glob === "*" || mayBeUnlisted(glob, check) || tools.some((tool) => matchesTool([glob], tool))) continue;
    if (isAgentModule(splitToolId(glob).module) || (isForOutside && /^mcp[_.]/i.test(glob))) continue;
    check.warn(path, `${quoted(glob)} matches none of this app's tools. ${hintFor(glob, tools)}`, { text: glob });
  }
}

function hintFor(glob: string, tools: ToolDeclaration[]): string {
  if (/[\^$()[\]?+\\]|^\.\*/.test(glob)) return "This is not a regular expression: only `*` and `|` are special.";
  const names = tools.flatMap(({ id, shortName }) => [splitToolId(id).action, id, shortName ?? id]);
  const meant = nearest(glob, names);
  return meant ? `Did you mean ${quoted(meant)}?` : "Check the name, or add its module to `tools.modules`.";
}
