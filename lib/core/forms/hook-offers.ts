import type { Sources } from "@/lib/core/catalog/source-fields";
import { isSluiceError } from "@/lib/core/errors";
import { asText, type Json, type Path, valueAt } from "@/lib/core/json";
import { scopeOf } from "@/lib/core/rules/moment";
import type { FieldDescription } from "@/lib/core/spec/describe";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { Renderer } from "@/lib/core/template/render";

/** Renders the template at `path` within the hook against the sample. If that fails, returns the error's message. */
export function previewOf(hook: Hook, path: Path, field: FieldDescription, sources: Sources): string | undefined {
  const template = valueAt(hook as Json, path);
  if (typeof template !== "string") return undefined;
  const render = new Renderer(scopeOf(sources.moment, sources.state));
  try {
    return field.holds === "command" ? render.command(template, []) : asText(render.value(template, []));
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return error.message;
  }
}

/** Likely values for an empty field, or likely keys for a map, so that a hook can be built without typing. */
export function suggestionsFor(hook: Hook, field: FieldDescription, { fields }: Sources): string[] {
  const keysUnder = (root: string) =>
    fields.filter(({ path, isRare }) => path.startsWith(root) && !isRare).map(({ path }) => path.slice(root.length));
  if (field.holds === "tool-params") {
    return field.key === "path" && field.required ? ["audit.log", `${hook.id.replace(/[^\w-]+/g, "-")}.log`] : [];
  }
  if (field.key === "param") return keysUnder("tool.params.");
  if (field.key === "path") return keysUnder("tool.result.").slice(0, 4);
  if (field.key === "set" || field.key === "defaults") {
    const root = hook.on === "tool_start" ? "tool.params." : "tool.result.";
    return fields.filter(({ path }) => path.startsWith(root)).map(({ path }) => path.slice(root.length));
  }
  return [];
}
