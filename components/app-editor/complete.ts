import type { Completions } from "@/components/editor/monaco/mount-monaco";
import { sourcesOf } from "@/lib/core/catalog/source-fields";
import { splitToolId } from "@/lib/core/catalog/tool";
import { hookAt } from "@/lib/core/forms/selected";
import type { Path } from "@/lib/core/json";
import { lineEnd, lineStart } from "@/lib/core/spec/edit/lines";
import { outlineOf, pathAt } from "@/lib/core/spec/edit/outline";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { subtreeAt, textOf } from "@/lib/core/spec/reader/tree";
import type { AppEditorState } from "./app-store";
import { outsideToolsOf } from "./outside-tools";

type Known = Pick<AppEditorState, "app" | "tools" | "recordedCalls" | "dialect">;

const toolKeys = ["to", "tool", "trigger", "match", "action", "actions"];

/** Completions for an app's YAML: tool names under keys that take one, and placeholder paths after `{{`. */
export function completeApp(
  { app, tools, recordedCalls, dialect }: Known,
  text: string,
  offset: number,
): Completions | undefined {
  const before = text.slice(lineStart(text, offset), offset);
  const typed = /[\w.-]*$/.exec(before.slice(-200))?.[0].length ?? 0;
  const isPlaceholder = before
    .slice(0, before.length - typed)
    .trimEnd()
    .endsWith("{{");
  // Finding the place reads the whole file, so it is skipped for most keystrokes.
  const mayBeTool = !before.includes(":") ? before.includes("-") : toolKeys.some((key) => before.includes(`${key}:`));
  const place = isPlaceholder || mayBeTool ? placeOf(text, offset, dialect) : undefined;
  if (!place) return undefined;

  const matchable = [...outsideToolsOf({ app, recordedCalls }), ...tools];
  if (isPlaceholder) {
    const hook = hookAt(app, place.path)?.hook;
    const fields = hook ? sourcesOf(hook, matchable, recordedCalls).fields : [];
    return {
      typed,
      items: fields.map(({ path, type, description }) => ({ label: path, detail: type, documentation: description })),
    };
  }

  const key = place.path.findLast((step) => typeof step === "string");
  const module = place.sibling("module");
  const wantsTool =
    (key === "match" && place.sibling("type") === "tool_name") ||
    (key === "action" && place.sibling("type")?.startsWith("module_action")) ||
    (key === "actions" && module !== undefined) ||
    ["to", "tool", "trigger"].includes(key ?? "");
  if (!wantsTool) return undefined;
  const items = (key === "match" || key === "trigger" ? matchable : tools).flatMap(({ id, shortName, description }) => {
    const own = splitToolId(id);
    const names =
      module === undefined ? [id, ...(shortName ? [shortName] : [])] : own.module === module ? [own.action] : [];
    return names.map((label) => ({ label, detail: id, documentation: description }));
  });
  return { typed, items };
}

/**
 * The YAML path at the cursor. A half-typed value may be empty or invalid, so this parses the text with a dummy word
 * inserted at the cursor and, if that fails, with the dummy word as the whole value.
 */
function placeOf(text: string, offset: number, dialect: FileFormat) {
  const start = lineStart(text, offset);
  const lead = /^[\s-]*([\w.-]+: +)?/.exec(text.slice(start, offset))?.[0] ?? "";
  const attempts = [
    { head: text.slice(0, offset), tail: text.slice(offset) },
    { head: text.slice(0, start) + lead, tail: text.slice(lineEnd(text, offset)) },
  ];
  for (const { head, tail } of attempts) {
    const source = parseSource(`${head}x${tail}`);
    if (source.type === "malformed") continue;
    const path: Path = pathAt(source.text, head.length + 1, dialect) ?? [];
    const parent = path.slice(
      0,
      path.findLastIndex((step) => typeof step === "string"),
    );
    const { tree } = outlineOf(source, dialect);
    return { path, sibling: (key: string) => textOf(subtreeAt(tree, [...parent, key])) };
  }
  return undefined;
}
