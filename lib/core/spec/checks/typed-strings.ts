import { isAgentModule, usualOutsideTools } from "@/lib/core/agents/outside-tools";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { parseExpression } from "@/lib/core/expression/expression";
import { commandPattern } from "@/lib/core/meaning/match/command-pattern";
import { problemWithBranchPattern } from "@/lib/core/meaning/match/match-branch";
import { problemWithPathPattern } from "@/lib/core/meaning/match/path-pattern";
import { compilePattern } from "@/lib/core/patterns/pattern";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import type { Holds } from "@/lib/core/spec/field";
import { nearest, quoted } from "@/lib/core/spec/reader/nearest";
import type { TypedString } from "@/lib/core/spec/reader/typed-strings";
import type { AppCheck } from "./findings";
import { mayBeUnlisted } from "./mcp";

const patternProblems: Partial<Record<Holds, (text: string) => string | undefined>> = {
  "command-pattern": (text) => commandPattern(text).problem,
  "path-pattern": problemWithPathPattern,
  "branch-pattern": problemWithBranchPattern,
};

/**
 * Checks a pattern, an expression or a tool pattern, whether it is in a hook, a rule, middleware or a module's
 * settings.
 */
export function checkTypedString({ holds, text, path }: TypedString, check: AppCheck): void {
  if (holds === "pattern") check.attempt(path, () => compilePattern(text));
  if (holds === "expression") check.attempt(path, () => parseExpression(text));
  // Text with a placeholder can't be checked until that is filled in.
  const problem = text.includes("{{") ? undefined : patternProblems[holds]?.(text);
  if (problem) check.warn(path, `${quoted(text)} doesn't mean what it seems to. ${problem}`);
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
