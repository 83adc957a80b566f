import { isCollection, isScalar } from "yaml";
import type { Json, JsonObject } from "@/lib/core/json";
import {
  columnOf,
  endWithComments,
  followsBlankLine,
  lineAt,
  lineEnd,
  lineStart,
  nextLine,
  type Splice,
  startsLine,
  startWithComments,
} from "./lines";
import { joinLines, printAfterLead, printEntries, printInline, type Style } from "./print";
import { isBlockScalar, isEmpty, type Slot } from "./slots";

/** A file's text, with the layout that additions to it must follow. */
export interface StyledText {
  text: string;
  style: Style;
}

/** Writes another value in a slot. Its key, its comment and the spacing around them stay. */
export function replaceValue({ text, style }: StyledText, slot: Slot, value: Json): Splice {
  const { node, lead, end } = slot;
  const isQuoted = isScalar(node) && node.type?.startsWith("QUOTE") && typeof value === "string";
  const quotes = isQuoted ? node.type : undefined;
  const wasInline = !isEmpty(node) && !isBlockScalar(node) && !(isCollection(node) && !node.flow);
  // An empty `[]` is all that block style has for an empty list, so it says nothing of the author's preferred style.
  const staysInFlow = isCollection(node) && node.flow && node.items.length > 0 && typeof value === "object";

  if (node && slot.inFlow && style.jsonIndent && typeof value === "object" && startsLine(text, slot.start)) {
    return { start: node.range[0], end, text: spreadJson({ text, style }, slot, value) };
  }
  const lines =
    slot.inFlow || staysInFlow
      ? [` ${printInline(value, style, quotes)}`]
      : printAfterLead(value, style, slot.inList, quotes);
  const [first = "", ...rest] = lines;
  if (node && wasInline && !node.tag && rest.length === 0) return { start: node.range[0], end, text: first.slice(1) };
  if (slot.inFlow) return { start: lead, end, text: first };

  const column = columnOf(text, slot.start);
  const comment = wasInline ? text.slice(end, lineEnd(text, end)) : commentAfterLead(text, slot);
  const stop = wasInline || isEmpty(node) ? lineEnd(text, end) : endWithComments(text, end, column);
  return { start: lead, end: stop, text: joinLines([first + comment, ...rest], column, style) };
}

/** Prints a value as multi-line JSON, indented to match a slot that starts its line. */
function spreadJson({ text, style }: StyledText, { start }: Slot, value: Json): string {
  return JSON.stringify(value, null, style.jsonIndent).replaceAll("\n", style.newline + indentAt(text, start));
}

function indentAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset);
}

function commentAfterLead(text: string, { lead }: Slot): string {
  const rest = text.slice(lead, lineEnd(text, lead));
  return /^(?: +[&!|>]\S*)*( +#.*)$/.exec(rest)?.[1] ?? "";
}

/** Renames the key of a map's entry. Its value, its comments and its place stay. */
export function replaceKey({ text, style }: StyledText, { start, lead }: Slot, key: string): Splice {
  return { start, end: start + text.slice(start, lead - 1).trimEnd().length, text: printInline(key, style) };
}

/** What to add to a collection: an item, some entries, or the lines of an item as they were written elsewhere. */
export type Addition = { item: Json; lines?: string[] } | { entries: JsonObject };

export function printAddition(addition: Addition, style: Style, inFlow: boolean): string[] {
  if ("entries" in addition) {
    return inFlow ? [printInline(addition.entries, style).slice(1, -1)] : printEntries(addition.entries, style);
  }
  if (inFlow) return [printInline(addition.item, style)];
  const [first, ...rest] = printAfterLead(addition.item, style, true);
  return addition.lines ?? [`-${first}`, ...rest];
}

/** Adds before the slot at `index`, or after the last. `slots` isn't empty. */
export function addSlot({ text, style }: StyledText, slots: Slot[], index: number, addition: Addition): Splice {
  const next = slots[index];
  const neighbour = next ?? (slots.at(-1) as Slot);
  const column = columnOf(text, neighbour.start);
  const added = joinLines(printAddition(addition, style, neighbour.inFlow), column, style);
  const newLine = style.newline + " ".repeat(column);

  const isSpread = "entries" in addition || text.slice(neighbour.start, neighbour.end).includes("\n");
  if (neighbour.inFlow && style.jsonIndent && isSpread && startsLine(text, neighbour.start)) {
    const spread = (value: Json) => spreadJson({ text, style }, neighbour, value);
    const comma = `,${style.newline}${indentAt(text, neighbour.start)}`;
    const json =
      "entries" in addition
        ? Object.entries(addition.entries)
            .map(([key, value]) => `${JSON.stringify(key)}: ${spread(value)}`)
            .join(comma)
        : spread(addition.item);
    return next ? insertion(next.start, json + comma) : insertion(neighbour.end, comma + json);
  }
  if (neighbour.inFlow) {
    const comma = startsLine(text, neighbour.start) ? `,${newLine}` : ", ";
    return next ? insertion(next.start, added + comma) : insertion(neighbour.end, comma + added);
  }
  const second = slots[1];
  const isSpaced = neighbour.inList && second && followsBlankLine(text, startWithComments(text, second.start));
  const gap = (isSpaced ? style.newline : "") + newLine;
  if (next) return insertion(startWithComments(text, next.start), added + gap);
  return insertion(endWithComments(text, neighbour.end, column), gap + added);
}

/** Removes one of several slots. The comments above it are removed only if `withComments` is set. */
export function removeSlot({ text }: StyledText, slots: Slot[], slot: Slot, withComments = false): Splice {
  const index = slots.indexOf(slot);
  const next = slots[index + 1];
  const first = withComments ? startWithComments(text, slot.start) : slot.start;
  if (slot.inFlow) {
    const [from, to] = next ? [slot.start, next.start] : [slots[index - 1]?.end ?? slot.start, slot.end];
    const hasOwnLines =
      startsLine(text, slot.start) && /^ *,? *(#.*)?$/.test(text.slice(slot.end, lineEnd(text, slot.end)));
    // Cutting from one slot to the next would delete the neighbour's comments and keep this slot's.
    const isCommented = text.slice(Math.min(first, from), lineEnd(text, to)).includes("#");
    return hasOwnLines && isCommented ? cut(lineStart(text, first), nextLine(text, slot.end)) : cut(from, to);
  }

  const last = endWithComments(text, slot.end, columnOf(text, slot.start));
  // The slot shares its line with a list dash, so the next entry moves up to follow that dash.
  if (!startsLine(text, first)) return cut(first, last + text.slice(last).search(/\S/));

  const start = lineStart(text, first);
  const end = nextLine(text, last);
  const lineAbove = lineStart(text, Math.max(start - 1, 0));
  if (last === text.length && index > 0) return cut(lineEnd(text, lineAbove), end);
  if (slot.inList && index > 0 && followsBlankLine(text, first) && (!next || lineAt(text, end).trim() === "")) {
    return cut(lineAbove, end);
  }
  const dropsGap = slot.inList && index === 0 && lineAt(text, end).trim() === "";
  return cut(start, dropsGap ? nextLine(text, end) : end);
}

/** A block item's lines, with the comments above it and without its indentation. */
export function linesOf(text: string, slot: Slot): string[] {
  const column = columnOf(text, slot.start);
  const written = text.slice(startWithComments(text, slot.start), endWithComments(text, slot.end, column));
  const indent = new RegExp(`^ {0,${column}}`);
  return written.split(/\r?\n/).map((line) => line.replace(indent, ""));
}

function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

function cut(start: number, end: number): Splice {
  return { start, end, text: "" };
}
