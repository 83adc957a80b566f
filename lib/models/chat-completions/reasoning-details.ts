import { isObject, type Json, type JsonObject } from "@/lib/core/json";

/**
 * Joins the fragments in which OpenRouter streams `reasoning_details`. A block's signature comes last and covers its
 * whole text, so the provider refuses fragments that are sent back as they came. Encrypted blocks arrive whole.
 */
export function joinReasoningDetails(fragments: Json[]): JsonObject[] {
  const blocks: JsonObject[] = [];
  for (const fragment of fragments.filter(isObject)) {
    const block = blocks.findLast((earlier) => continues(fragment, earlier));
    if (!block) blocks.push({ ...fragment });
    else {
      for (const [key, value] of Object.entries(fragment)) {
        if (key === "text" || key === "summary") block[key] = `${block[key] ?? ""}${value ?? ""}`;
        else block[key] ||= value;
      }
    }
  }
  return blocks;
}

function continues(fragment: JsonObject, block: JsonObject): boolean {
  const isText = fragment.type === "reasoning.text" || fragment.type === "reasoning.summary";
  const hasOtherId = fragment.id && block.id && fragment.id !== block.id;
  return isText && fragment.type === block.type && fragment.index === block.index && !hasOtherId && !block.signature;
}
