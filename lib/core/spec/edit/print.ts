import { Document, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type ScalarTag, visit } from "yaml";
import type { Json } from "@/lib/core/json";
import { columnOf } from "./lines";

/** How a file is laid out, so that what is added looks like the rest. */
export interface Style {
  newline: string;
  indent: number;
  indentLists: boolean;
  json: boolean;
  /** One level of indentation, if the file is multi-line JSON. */
  jsonIndent?: string;
  /** The file writes the key `on` in quotes, as it must if a YAML 1.1 parser is to read it too. */
  quoteOn: boolean;
  /** Quotes multi-line text, for places where a block scalar would absorb the lines that follow it. */
  quoteText: boolean;
}

/** Detects a file's indentation, its line endings and whether it is JSON. */
export function styleOf(text: string, root: ParsedNode | null): Style {
  const found: { indent?: number; indentLists?: boolean; quoteOn?: boolean } = {};
  visit(root, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === "on") found.quoteOn ??= key.type !== "PLAIN";
      if (!isScalar(key) || !(isMap(value) || isSeq(value)) || value.flow) return;
      const step = columnOf(text, value.range?.[0] ?? 0) - columnOf(text, key.range?.[0] ?? 0);
      if (isSeq(value)) found.indentLists ??= step > 0;
      else if (step > 1) found.indent ??= step;
      if (found.indent && found.indentLists !== undefined && found.quoteOn !== undefined) return visit.BREAK;
    },
  });
  const newline = text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  const json = /^\s*\{\s*"/.test(text);
  const jsonIndent = /^\s*\{ *\r?\n([ \t]+)"/.exec(text)?.[1];
  return { newline, indent: 2, indentLists: true, quoteOn: false, ...found, json, jsonIndent, quoteText: false };
}

/** Stands for the key `on` where it is to have no quotes, which `compat` would give to any such string. */
const plainOn = Symbol("on");
const plainOnTag: ScalarTag = {
  tag: "!on",
  default: true,
  identify: (value) => value === plainOn,
  resolve: () => plainOn,
  stringify: () => "on",
};

function print(value: Json, style: Style, inFlow: boolean, quotes?: Scalar.Type): string {
  // `compat` puts quotes around `on`, `yes` and the like, which older parsers read as booleans.
  const document = new Document(value, { compat: "yaml-1.1", customTags: [plainOnTag], aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      const isShort = list.items.every((item) => isScalar(item) && !String(item.value).includes("\n"));
      list.flow = isShort && JSON.stringify(list).length < 80;
    },
    Scalar(key, scalar) {
      if (key === "key" && scalar.value === "on" && !style.quoteOn) scalar.value = plainOn;
      if (typeof scalar.value !== "string") return;
      const hasBreak = /[\r\n]/.test(scalar.value);
      if (hasBreak && (inFlow || style.quoteText || key === "key" || /^\s|\r|\n\s*\n$/.test(scalar.value))) {
        scalar.type = "QUOTE_DOUBLE";
      } else if (scalar.value === "<<") scalar.type = "QUOTE_DOUBLE";
      else if (quotes && key !== "key" && !hasBreak) scalar.type = quotes;
    },
  });
  const options = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true };
  const layout = {
    indent: style.indent,
    indentSeq: style.indentLists,
    collectionStyle: inFlow ? "flow" : "any",
  } as const;
  return document.toString({ ...options, ...layout }).slice(0, -1);
}

/** Prints a value on one line, valid inside `[…]` or `{…}`. `quotes` is the quoting style for strings. */
export function printInline(value: Json, style: Style, quotes?: Scalar.Type): string {
  return style.json ? JSON.stringify(value) : print([value], style, true, quotes).slice(1, -1);
}

/** The lines of a map's entries, with no indentation of their own. */
export function printEntries(value: Json, style: Style): string[] {
  return print(value, style, false).split("\n");
}

/** The lines of a list item or a map entry, from just after its dash or its colon. */
export function printAfterLead(value: Json, style: Style, inList: boolean, quotes?: Scalar.Type): string[] {
  // The empty map keeps a list of one word from being printed on one line.
  const lines = print(inList ? [value, {}] : { _: value }, style, false, quotes).split("\n");
  const [first = "", ...rest] = inList ? lines.slice(0, -1) : lines;
  return [first.slice(inList ? 1 : 2), ...rest];
}

/** Joins lines, and indents all but the first to `column`, where the first is assumed to start. */
export function joinLines(lines: string[], column: number, { newline }: Style): string {
  return lines.map((line, index) => (index > 0 && line ? " ".repeat(column) + line : line)).join(newline);
}
