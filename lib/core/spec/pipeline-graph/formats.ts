import { stringify } from "yaml";
import { everyTool } from "@/lib/core/catalog/modules";
import { outlineOf } from "@/lib/core/spec/edit/outline";
import { conformArgs } from "@/lib/core/spec/pipeline/conform-args";
import { pipelineDialect } from "@/lib/core/spec/pipeline/pipeline";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { childrenOf, jsonOf, type ScalarNode, type Tree } from "@/lib/core/spec/reader/tree";

export type Format = "json" | "yaml";

export function formatOf(text: string): Format {
  return /^\s*\{\s*"/.test(text) ? "json" : "yaml";
}

/**
 * Converts a pipeline's text to JSON or YAML, keeping unknown keys and dropping comments. Text that can't be parsed is
 * returned unchanged.
 */
export function inFormat(text: string, format: Format): string {
  const source = parseSource(text);
  if (source.type === "malformed") return text;
  // `title: 1.10` is read as the text "1.10", which the number 1.1 would not be.
  const read = scalarsOf(conformArgs(outlineOf(source, pipelineDialect).tree, everyTool));
  const texts = new Set(read.filter(({ value }) => typeof value === "string").map(({ at }) => JSON.stringify(at)));
  const value = jsonOf(source.tree, ({ value, source, at }) =>
    source !== undefined && texts.has(JSON.stringify(at)) ? source : value,
  );
  return format === "json" ? `${JSON.stringify(value, null, 2)}\n` : stringify(value, { lineWidth: 0 });
}

function scalarsOf(tree: Tree): ScalarNode[] {
  return tree.type === "scalar" ? [tree] : childrenOf(tree).flatMap(scalarsOf);
}

/** Pretty-prints JSON that is all on one line, so that it can be edited. Any other text is returned unchanged. */
export function prettyPrinted(text: string): string {
  return formatOf(text) === "json" && !/[\r\n]/.test(text.trim()) ? inFormat(text, "json") : text;
}
