import { structuredPatch } from "diff";
import type { z } from "zod";
import type { textEdit } from "@/lib/core/catalog/file-fields";
import { invalid, SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { cutMiddle } from "@/lib/core/text";
import { countLines, linesOf, withoutEnding } from "./lines";

export type TextEdit = z.output<typeof textEdit>;

interface Replacement {
  start: number;
  end: number;
  text: string;
}

export function applyEdit(file: string, edit: TextEdit): string {
  if (file.startsWith("\uFEFF")) return `\uFEFF${applyEdit(file.replace(/^\uFEFF+/, ""), edit)}`;
  const ending = file[file.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  const inFileEndings = (text: string) => (ending === "\n" ? text : text.replace(/\r?\n/g, ending));
  const fresh = inFileEndings(edit.new_string);

  if (edit.insert_at_line !== undefined) return insertAt(file, edit.insert_at_line, fresh, ending);
  if (!edit.old_string) throw invalid("Give old_string, the text to replace, or insert_at_line.");

  const exact = indexesOf(file, inFileEndings(edit.old_string));
  const { length } = inFileEndings(edit.old_string);
  const found =
    exact.length > 0
      ? exact.map((start) => ({ start, end: start + length, text: fresh }))
      : looseMatches(file, edit.old_string, fresh);
  if (found.length === 0) throw invalid("old_string is not in the file. Read the file, and copy the text from it.");
  if (found.length > 1 && !edit.replace_all) {
    throw invalid(`old_string is in the file ${found.length} times. Add text from around it, or set replace_all.`);
  }
  if (found.length * fresh.length > limits.workspaceFileBytes) throw tooLarge(limits.workspaceFileBytes);
  const pieces = found.map(({ start, text }, index) => file.slice(found[index - 1]?.end ?? 0, start) + text);
  return pieces.join("") + file.slice(found.at(-1)?.end);
}

export function describeEdit(before: string, after: string) {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: 2000, timeout: 1000 });
  if (!patch) {
    return { diff: "Too much changed to list.", insertions: countLines(after), deletions: countLines(before) };
  }
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return {
    diff: cutMiddle(lines.join("\n"), limits.resultBytesForModel / 2),
    insertions: lines.filter((line) => line.startsWith("+")).length,
    deletions: lines.filter((line) => line.startsWith("-")).length,
  };
}

export function tooLarge(maxBytes: number): SluiceError {
  return new SluiceError("too_large", `A file can be at most ${formatBytes(maxBytes)}. Split it into several files.`);
}

function insertAt(file: string, line: number, text: string, ending: string): string {
  const lines = [...linesOf(file)];
  if (line > lines.length + 1)
    throw invalid(`The file has ${lines.length} lines. Insert at ${lines.length + 1} or less.`);
  const ended = (part: string) => (part === "" || part.endsWith("\n") ? part : part + ending);
  return ended(lines.slice(0, line - 1).join("")) + ended(text) + lines.slice(line - 1).join("");
}

function indexesOf(text: string, wanted: string, step = wanted.length): number[] {
  const indexes: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + step)) indexes.push(at);
  return indexes;
}

/** Whole lines that differ from `old` only in their spacing. The new text takes the indentation that they had. */
function looseMatches(file: string, old: string, fresh: string): Replacement[] {
  if (!old.trim()) return [];
  const squeezed = (line: string) => `${line.trim().replace(/\s+/g, " ")}\n`;
  const oldLines = [...linesOf(old)];
  const wanted = `\n${oldLines.map(squeezed).join("")}`;

  const lines = [...linesOf(file)];
  const placeOf = new Map<number, { line: number; start: number }>();
  let plain = "\n";
  let start = 0;
  lines.forEach((text, line) => {
    placeOf.set(plain.length - 1, { line, start });
    plain += squeezed(text);
    start += text.length;
  });

  return indexesOf(plain, wanted, wanted.length - 1).flatMap((at) => {
    const place = placeOf.get(at);
    if (!place) return [];
    const matched = lines.slice(place.line, place.line + oldLines.length);
    const whole = matched.join("");
    const { length } = old.endsWith("\n") ? whole : withoutEnding(whole);
    return {
      start: place.start,
      end: place.start + length,
      text: reindent(fresh, indentOf(oldLines), indentOf(matched)),
    };
  });
}

function indentOf(lines: string[]): string {
  const first = lines.find((line) => line.trim()) ?? "";
  return first.slice(0, first.length - first.trimStart().length);
}

function reindent(text: string, from: string, to: string): string {
  return [...linesOf(text)]
    .map((line) => (line.trim() && line.startsWith(from) ? to + line.slice(from.length) : line))
    .join("");
}
