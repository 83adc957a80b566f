import { agentMessage } from "@/lib/core/catalog/agent-tools";
import { canonicalParams, fitParams } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { asText, type Json, type JsonObject, parseJson, valueAt } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Renderer } from "./render";

/** What each finished step gave, by its id. */
export type Outputs = ReadonlyMap<string, Json>;

export type OutputLookup = Pick<Outputs, "get">;

/**
 * `values` holds the other roots that have a meaning where the step stands: `inputs`, `item`, `index` and `error`. A
 * placeholder with any other root is plain text. `missing` lists the placeholders that found nothing.
 */
export function renderTemplate(
  template: string,
  outputs: OutputLookup,
  values: JsonObject = {},
): { text: string; missing: string[] } {
  const render = rendererOver(outputs, values);
  return { text: render.text(template, []), missing: render.missing };
}

export function renderArgs(
  tool: ToolDeclaration | undefined,
  templates: JsonObject,
  outputs: OutputLookup,
  values: JsonObject = {},
): { args: JsonObject; missing: string[] } {
  const render = rendererOver(outputs, values);
  const input = tool && shapeOf(tool.input);
  const rendered = Object.entries(canonicalParams(tool, templates)).map(([key, template]) => {
    const declared = input?.type === "object" ? input.fields.get(key.toLowerCase()) : undefined;
    const shape = declared && shapeOf(declared.schema);
    if (typeof template !== "string" || shape?.type !== "string") return [key, render.value(template, [key])];
    return [key, shape.meta.holds === "command" ? render.command(template, [key]) : render.text(template, [key])];
  });
  return { args: fitParams(tool, Object.fromEntries(rendered)), missing: render.missing };
}

/** A loop's `items`. A command or a web page gives its list as JSON text, which is read as that list. */
export function renderItems(
  template: Json | undefined,
  outputs: OutputLookup,
  values: JsonObject,
): { items: Json; missing: string[] } {
  const render = rendererOver(outputs, values);
  const value = render.value(template ?? null, []);
  const parsed = typeof value === "string" ? parseJson(value) : undefined;
  return { items: Array.isArray(parsed) ? parsed : value, missing: render.missing };
}

/** Reads a path such as `steps.read.count` or `item.url`. */
export function readerOver(outputs: OutputLookup, values: JsonObject) {
  return (path: string[]): Json | undefined => {
    const [root, id = "", ...field] = path;
    return root === "steps" ? valueAt(outputs.get(id), field) : valueAt(values, path);
  };
}

/**
 * A renderer for a step. Its late-bound placeholders are never filled in, so a pipeline can't read a variable or
 * secret.
 */
function rendererOver(outputs: OutputLookup, values: JsonObject): Renderer {
  const read = readerOver(outputs, values);
  const messageLists = new Set<Json | undefined>();
  return new Renderer({
    roots: ["steps", ...Object.keys(values)],
    read(path) {
      const value = read(path);
      if (path[0] === "steps" && path.at(-1) === "messages") messageLists.add(value);
      return value;
    },
    inText: (value) => (messageLists.has(value) ? formatMessages(value) : undefined) ?? asText(value),
  });
}

const agentMessages = agentMessage.array();

function formatMessages(value: Json): string | undefined {
  const messages = agentMessages.safeParse(value).data;
  if (messages?.length === 0) return "(no messages)";
  return messages?.map(({ at, text }) => `[${at.slice(0, 16).replace("T", " ")} UTC] ${text}`).join("\n\n");
}
