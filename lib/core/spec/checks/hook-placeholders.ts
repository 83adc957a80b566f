import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import { advice, nearest, quoted } from "@/lib/core/spec/reader/nearest";
import type { TypedString } from "@/lib/core/spec/reader/typed-strings";
import { isLateBound, lateBoundRoots } from "@/lib/core/template/late-bound";
import { type Placeholder, parsePath, parseTemplate, placeholdersIn } from "@/lib/core/template/parse";
import { quotingsOf } from "@/lib/core/template/shell-quoting";
import type { FieldCheck } from "./call-fields";
import type { Findings } from "./findings";

const fieldsByRoot = new Map([
  ["tool", ["name", "fqn", "params", "result", "error"]],
  ["session", ["id", "url", "cwd", "project", "branch", "user", "agent"]],
  ["error", ["code", "message"]],
  ["hook", ["id"]],
  ["notification", ["kind", "message"]],
]);

/** Matches a placeholder's path and the braces around it, even if some of them are missing. */
const bracedPath =
  /(\$?\{\{?) *((?:tool|session|error|hook|notification|secret|env|sys)\.[\w.[\]-]*\w\]?)([^{}\n]{0,200})(\}{0,2})/g;

export function checkPlaceholders(
  typed: TypedString,
  event: HookEvent,
  checkField: FieldCheck,
  findings: Findings,
): void {
  const { holds, text, path } = typed;
  if (!["template", "command", "tool-params"].includes(holds) || !text.includes("{")) return;
  checkBraces(typed, checkField, findings);
  if (!text.includes("{{")) return;
  if (holds === "command") {
    const parts = parseTemplate(text).map((part) => (typeof part === "string" || isFilled(part) ? part : part.source));
    findings.attempt(path, () => quotingsOf(parts));
  }

  for (const { source, terms } of placeholdersIn(text)) {
    const focus = { text: source };
    for (const term of terms) {
      if (term.type === "literal" || isLateBound(term)) continue;
      const [root = "", field] = term.path;
      const typo = typoHintFor(term.path);
      // `notification` is only a warning, because older files may contain `{{notification.…}}` as plain text.
      if (typo)
        findings[root === "notification" ? "warn" : "error"](path, `${quoted(source)} reads nothing. ${typo}`, focus);
      else if (!fieldsByRoot.has(root)) {
        const meant = nearest(root, [...fieldsByRoot.keys(), ...lateBoundRoots]);
        const hint = meant ? `Did you mean ${quoted(meant)}?` : "Define it in `dev.variables`, or check its spelling.";
        findings.warn(path, `Hooks have no ${quoted(root)}, so ${quoted(source)} isn't filled in. ${hint}`, focus);
      } else if (terms.length === 1 && !hasValueOn(event, root, field)) {
        findings.warn(path, `${quoted(source)} is always empty on ${quoted(event)}. Use another event.`, focus);
      } else {
        // A path with a `??` fallback may be absent on purpose, so only likely typos are reported.
        const problem = checkField(term.path, terms.length > 1);
        if (problem) findings.warn(path, `${quoted(source)} reads nothing. ${problem}`, focus);
      }
    }
  }
}

/** Warns of a placeholder that lacks a brace, and so would be passed on as plain text. */
function checkBraces({ text, path }: TypedString, checkField: FieldCheck, findings: Findings): void {
  const plainParts = parseTemplate(text).filter((part) => typeof part === "string");
  for (const [, open = "", name = "", rest = "", close = ""] of plainParts.flatMap((part) => [
    ...part.matchAll(bracedPath),
  ])) {
    const isOpened = open.endsWith("{{");
    const endsAtName = rest.trim() === "";
    // Single braces round other text may be code, such as `${error.message}`.
    const isUnopened = open === "{" && endsAtName && (close === "}}" || (close === "}" && name.startsWith("tool.")));
    if (isOpened ? close === "}}" : !isUnopened) continue;
    const written = endsAtName ? `${open}${name}${close}` : open + name;
    const fix = [`Write ${quoted(`{{${name}}}`)}.`, typoHintFor(parsePath(name)) ?? checkField(parsePath(name), true)];
    const mistake = isOpened ? "isn't closed" : "needs two braces on each side";
    findings.warn(path, `${quoted(written)} ${mistake}, so it stays as text. ${fix.filter(Boolean).join(" ")}`, {
      text: name,
    });
  }
}

/** A suggested fix if the path's second segment isn't a field of its root, as in `tool.parms`. */
export function typoHintFor([root = "", field]: string[]): string | undefined {
  const fields = fieldsByRoot.get(root);
  return fields && field !== undefined && !fields.includes(field) ? advice(field, fields) : undefined;
}

/** Whether `{{root.field}}` has a value on this event. */
export function hasValueOn(event: HookEvent, root: string, field: string | undefined): boolean {
  const { tool } = hookEvents[event];
  if (root === "tool") return field === "result" || field === "error" ? tool === "result" : tool !== undefined;
  if (root === "error") return ["error", "hook_failed", "turn_end"].includes(event);
  if (root === "notification") return event === "needs_input";
  return root !== "hook" || event === "hook_failed";
}

function isFilled({ terms }: Placeholder): boolean {
  return terms.some((term) => term.type === "literal" || isLateBound(term) || fieldsByRoot.has(term.path[0] ?? ""));
}
