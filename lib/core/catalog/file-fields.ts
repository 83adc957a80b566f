import { z } from "zod";
import { field } from "@/lib/core/spec/field";

// The parameters and results that `filesystem` and `workspace` have in common.

const path = field("Path", "The file's path, such as `notes/plan.md`.", z.string().min(1));
const folder = field("Folder", "Look only under this path.", z.string().default("."));
const size = field("Size", "Of the whole file, in bytes.", z.number());
const truncated = field("Cut", "True when there was more than is shown.", z.boolean());
const maxResults = (fallback: number) =>
  field("Most results", "Stop after this many.", z.int().min(1).max(10_000).default(fallback));

export const pathAliases = { file_path: "path" };

export const readInput = z.object({
  path,
  offset: field("Offset", "How many lines to skip.", z.int().min(0).default(0)),
  limit: field("Limit", "The most lines to give. Unset, all that fit.", z.int().min(1).optional()),
});

export const readOutput = z.object({
  path,
  content: field("Content", "The lines, each after its number and a tab.", z.string()),
  text: field("Text", "The same lines as they are in the file. Given to hooks only.", z.string().optional()),
  size,
  lines: field("Lines", "In the whole file.", z.number()),
  truncated,
});

export const writeInput = z.object({
  path,
  content: field("Content", "The text to write.", z.string()),
  append: field("Append", "Add to the end of the file instead of replacing it.", z.boolean().default(false)),
});

export const writeOutput = z.object({
  path,
  size,
  lines: field("Lines", "In the text that was written.", z.number()),
  operation: field("Operation", "What happened to the file.", z.enum(["create", "update", "append"])),
  bytes_written: field("Bytes written", "By this call.", z.number()),
});

export const textEdit = z.object({
  old_string: field("Old text", "The text to replace, with enough around it to be unique.", z.string().optional()),
  new_string: field("New text", "What to put in its place. Empty to delete it.", z.string()),
  replace_all: field("Replace all", "Replace every occurrence.", z.boolean().default(false)),
  insert_at_line: field(
    "Insert at line",
    "Instead of replacing, insert the new text before this line, counted from 1.",
    z.int().min(1).optional(),
  ),
});

export const editInput = z.object({ path, ...textEdit.shape });

export const editOutput = z.object({
  path,
  diff: field("Diff", "The lines that changed.", z.string()),
  insertions: field("Insertions", "Lines added.", z.number()),
  deletions: field("Deletions", "Lines removed.", z.number()),
});

export const pathInput = z.object({ path });
export const deleteOutput = z.object({ path, deleted: field("Deleted", "Always true.", z.boolean()) });

export const globInput = z.object({
  pattern: field("Pattern", "Such as `**/*.ts` or `src/*.{js,css}`.", z.string().min(1)),
  path: folder,
  type: field("Type", "Files or directories.", z.enum(["file", "dir", "directory", "any"]).default("file")),
  max_results: maxResults(200),
});

const count = field("Count", "How many are listed.", z.number());

export const globOutput = z.object({ paths: field("Paths", "Newest first.", z.array(z.string())), count, truncated });

export const grepInput = z.object({
  pattern: field("Pattern", "A regular expression, without lookaround or backreferences.", z.string().min(1), {
    holds: "pattern",
  }),
  path: folder,
  glob: field("Files", "Search only files that fit this, such as `*.py`.", z.string().optional()),
  context: field("Context", "Lines to show on each side of a match.", z.int().min(0).max(20).default(0)),
  output_mode: field(
    "Output",
    "The matching lines, only the files, or a count for each file.",
    z.enum(["content", "files_with_matches", "count"]).default("content"),
  ),
  case_sensitive: field("Case sensitive", "False to ignore letter case.", z.boolean().default(true)),
  multiline: field("Multiline", "Let a match run over several lines.", z.boolean().default(false)),
  max_results: maxResults(250),
});

export const grepAliases = { ...pathAliases, include: "glob" };

export const grepRoles = { path: "search", glob: "search names" } as const;

export const grepOutput = z.object({
  matches: field(
    "Matches",
    "One for each matching line, or for each file in the other output modes.",
    z.array(
      z.object({
        path,
        line: field("Line", "Counted from 1.", z.number().optional()),
        text: field("Text", "The matching line.", z.string().optional()),
        before: field("Before", "The lines above it.", z.array(z.string()).optional()),
        after: field("After", "The lines below it.", z.array(z.string()).optional()),
        count: field("Count", "Matching lines in the file.", z.number().optional()),
      }),
    ),
  ),
  count,
  truncated,
});
