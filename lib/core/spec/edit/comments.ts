import { Parser } from "yaml";
import type { z } from "zod";
import { isObject, type Json, jsonEquals, type Path, valueAt } from "@/lib/core/json";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { childOf, startsWith, subtreeAt, type Tree, textOf, writtenJsonOf } from "@/lib/core/spec/reader/tree";
import { changeBetween } from "@/lib/core/text-change";
import { applySplices, lineAt, lineEnd, lineStart, type Splice, startsLine } from "./lines";
import { outlineOf, pathAt, rangeOf } from "./outline";
import { styleOf } from "./print";
import { sourceOf } from "./rewrite";

interface Comment {
  offset: number;
  source: string;
}

/**
 * Restores the comments that were lost when the value at `path` was rewritten. Each goes back to the value that it was
 * attached to or, if that is gone, to the top of the nearest remaining value. The comments of a deleted list item are
 * not restored.
 */
export function restoreComments(before: string, after: string, path: Path, dialect: FileFormat): string {
  const lost = lostComments(before, after);
  if (lost.length === 0) return after;

  const [old, now] = [before, after].map((text) => {
    const tree = subtreeAt(outlineOf(sourceOf(text), dialect).tree, path);
    return tree ? writtenJsonOf(tree) : null;
  }) as [Json, Json];
  const { newline } = styleOf(after, sourceOf(after).node);
  const commentedLines = new Set(commentsIn(after).map(({ offset }) => lineStart(after, offset)));

  const owners = lost.map((comment) => ({ ...comment, owner: ownerOf(comment, before, dialect) }));
  const splices = owners.flatMap(({ offset, source, owner }): Splice[] => {
    const moved = startsWith(owner, path) ? follow(owner.slice(path.length), old, now) : [];
    if (!moved) return [];
    const isStillThere = valueAt(now, moved) !== undefined && startsWith(owner, path);
    const at = rangeOf(after, [...path, ...(isStillThere ? moved : topOfNearest(now, moved))], dialect)?.start ?? 0;
    const line = lineStart(after, at);
    if (isStillThere && !startsLine(before, offset) && !commentedLines.has(line)) {
      commentedLines.add(line);
      const end = lineEnd(after, at);
      const gap = /\s*$/.exec(before.slice(lineStart(before, offset), offset))?.[0] || " ";
      return [{ start: end, end, text: gap + source }];
    }
    const indent = " ".repeat(lineAt(after, at).search(/\S|$/));
    return [{ start: line, end: line, text: indent + source + newline }];
  });
  return applySplices(after, splices);
}

/** The canonical path of the value that a comment is about: the one on its line, or else the next. */
function ownerOf({ offset }: Comment, text: string, dialect: FileFormat): Path {
  const content = /^(?![ \t]*#)[ \t]*\S/gm;
  content.lastIndex = lineStart(text, offset);
  const line = content.exec(text)?.index;
  return (line === undefined ? undefined : pathAt(text, line, dialect)) ?? [];
}

/**
 * Maps a path in `old` to the same value in `now`, which may wrap `old` or be part of it. Undefined for a deleted item.
 */
function follow(path: Path, old: Json, now: Json): Path | undefined {
  for (let depth = 0; depth <= path.length; depth++) {
    const outer = path.slice(0, depth);
    const isItem = typeof outer.at(-1) === "number";
    const value = valueAt(old, outer) ?? null;
    if (depth > 0 && !isItem) continue;
    const found = jsonEquals(valueAt(now, outer), value) ? outer : find(now, value);
    if (found) return [...found, ...path.slice(depth)];

    const [was, is] = [old, now].map((root) => valueAt(root, outer.slice(0, -1)));
    if (!isItem || !Array.isArray(was)) continue;
    const isDeleted = Array.isArray(is) ? is.length < was.length : was.some((item) => jsonEquals(item, now));
    if (isDeleted) return undefined;
  }
  return path;
}

function find(root: Json, wanted: Json): Path | undefined {
  if (jsonEquals(root, wanted)) return [];
  for (const [step, child] of Array.isArray(root) ? root.entries() : Object.entries(isObject(root) ? root : {})) {
    const found = find(child, wanted);
    if (found) return [step, ...found];
  }
  return undefined;
}

/** The path of the first entry of the deepest value that `root` has along `path`. */
function topOfNearest(root: Json, path: Path): Path {
  const value = valueAt(root, path);
  if (value === undefined) return topOfNearest(root, path.slice(0, -1));
  return isObject(value) ? [...path, ...Object.keys(value).slice(0, 1)] : path;
}

function lostComments(before: string, after: string): Comment[] {
  const { rangeOffset: start, rangeLength } = changeBetween(before, after);
  const tail = before.length - start - rangeLength;
  // Most edits change no line that has a comment, and this saves them two more parses.
  if (!before.slice(start, before.length - tail).includes("#")) return [];

  const changedIn = (text: string) =>
    commentsIn(text).filter(({ offset, source }) => offset + source.length > start && offset < text.length - tail);
  const kept = changedIn(after).map(({ source }) => source);
  return changedIn(before).filter(({ source }) => {
    const index = kept.indexOf(source);
    if (index >= 0) kept.splice(index, 1);
    return index < 0;
  });
}

function commentsIn(text: string): Comment[] {
  const within = (token: unknown): Comment[] => {
    if (!isObject(token)) return Array.isArray(token) ? token.flatMap(within) : [];
    if (token.type !== "comment") return Object.values(token).flatMap(within);
    return [{ offset: Number(token.offset), source: String(token.source).trimEnd() }];
  };
  return within([...new Parser().parse(text)]).sort((a, b) => a.offset - b.offset);
}

/**
 * Whether `path` leads to a field that the schema names, as opposed to a list item or an entry with a key of the
 * author's choice. Clearing a field leaves the comment above it, which may be about the fields below as well.
 */
export function isDeclaredField(schema: z.core.$ZodType, tree: Tree | undefined, [step, ...rest]: Path): boolean {
  const shape = shapeOf(schema);
  if (shape.type === "tagged") {
    const variant = shape.options.get(textOf(childOf(tree, shape.tag))?.toLowerCase() ?? "");
    return variant !== undefined && step !== undefined && isDeclaredField(variant.schema, tree, [step, ...rest]);
  }
  const field = shape.type === "object" ? shape.fields.get(String(step).toLowerCase()) : undefined;
  if (step === undefined || rest.length === 0) return field !== undefined;
  const inner = "of" in shape ? shape.of : field?.schema;
  return inner !== undefined && isDeclaredField(inner, childOf(tree, step), rest);
}
