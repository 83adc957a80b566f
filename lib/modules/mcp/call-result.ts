import { isDeepStrictEqual } from "node:util";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { isObject, type JsonObject, parseJson } from "@/lib/core/json";

/** A JSON object's fields become the result's own, so that a hook can address them. A list or text is `output`. */
export function returnOf({ content, structuredContent, isError }: CallToolResult): {
  data: JsonObject;
  error?: string;
} {
  const texts = content.flatMap((part) => {
    if (part.type === "text") return [part.text];
    return part.type === "resource" && "text" in part.resource ? [part.resource.text] : [];
  });
  const attachments = content.flatMap((part): JsonObject[] => {
    if (part.type === "text") return [];
    const source = part.type === "resource" ? part.resource : part;
    return [{ type: part.type, mime_type: source.mimeType ?? null, uri: "uri" in source ? source.uri : null }];
  });

  const output = texts.join("\n");
  const fields = structuredContent ? withText(structuredContent as JsonObject, texts) : fieldsIn(output);
  const data = { ...fields, ...(attachments.length > 0 && { attachments }) };
  return isError ? { data, error: output || "The tool failed, and gave no reason." } : { data };
}

function fieldsIn(output: string): JsonObject {
  const json = parseJson(output);
  return isObject(json) ? json : { output: Array.isArray(json) ? json : output };
}

/** Adds the text that says more than the structured result, as `output` or, if it has such a field, `_output`. */
function withText(structured: JsonObject, texts: string[]): JsonObject {
  const copies = [structured, ...Object.values(structured)];
  const isCopy = (text: string) => {
    const json = parseJson(text);
    return copies.some((copy) => copy === text || isDeepStrictEqual(copy, json));
  };
  const output = texts.filter((text) => !isCopy(text)).join("\n");
  let key = "output";
  while (Object.hasOwn(structured, key)) key = `_${key}`;
  return output ? { ...structured, [key]: output } : structured;
}
