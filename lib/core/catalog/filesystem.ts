import { z } from "zod";
import { limits } from "@/lib/core/limits";
import { field } from "@/lib/core/spec/field";
import * as file from "./file-fields";
import { declareModule, declareTool } from "./tool";

export const filesystemRead = declareTool({
  id: "filesystem.read",
  shortName: "Read",
  description: "Reads a text file in the working directory, with line numbers.",
  risk: "low",
  effect: "none",
  input: file.readInput,
  paramAliases: file.pathAliases,
  output: file.readOutput,
});

export const filesystemWrite = declareTool({
  id: "filesystem.write",
  shortName: "Write",
  description: "Creates, replaces or appends to a file in the working directory, making its folders as needed.",
  risk: "medium",
  effect: "outside",
  input: file.writeInput,
  paramAliases: file.pathAliases,
  output: file.writeOutput,
});

export const filesystemEdit = declareTool({
  id: "filesystem.edit",
  shortName: "Edit",
  description: "Replaces or inserts text in a file. Read the file first.",
  risk: "medium",
  effect: "outside",
  input: file.editInput,
  paramAliases: file.pathAliases,
  output: file.editOutput,
});

export const filesystemMultiEdit = declareTool({
  id: "filesystem.multi_edit",
  description: "Makes several edits to one file, in order. If one fails, none is made. Read the file first.",
  risk: "medium",
  effect: "outside",
  input: file.pathInput.extend({
    edits: field("Edits", "Each sees the result of the one before.", z.array(file.textEdit).min(1).max(100)),
  }),
  paramAliases: file.pathAliases,
  output: file.editOutput,
});

export const filesystemGlob = declareTool({
  id: "filesystem.glob",
  shortName: "Glob",
  description: "Finds files by name. It doesn't look inside .git or node_modules unless `path` leads there.",
  risk: "low",
  effect: "none",
  input: file.globInput,
  output: file.globOutput,
});

export const filesystemGrep = declareTool({
  id: "filesystem.grep",
  shortName: "Grep",
  description: "Searches the text of files. It doesn't look inside .git or node_modules unless `path` leads there.",
  risk: "low",
  effect: "none",
  input: file.grepInput,
  paramAliases: file.grepAliases,
  paramRoles: file.grepRoles,
  output: file.grepOutput,
});

export const filesystemLs = declareTool({
  id: "filesystem.ls",
  description: "Lists one folder.",
  risk: "low",
  effect: "none",
  input: z.object({ path: field("Folder", "Relative to the working directory.", z.string().default(".")) }),
  paramAliases: file.pathAliases,
  output: z.object({
    path: field("Folder", "The folder that was listed.", z.string()),
    entries: field(
      "Entries",
      "Sorted by name.",
      z.array(
        z.object({
          name: field("Name", "Without its folder.", z.string()),
          type: field("Type", "What it is.", z.enum(["file", "dir", "link"])),
          size: field("Size", "In bytes.", z.number()),
        }),
      ),
    ),
    truncated: field("Cut", "True when there was more than is shown.", z.boolean()),
  }),
});

export const filesystemDelete = declareTool({
  id: "filesystem.delete",
  description: "Deletes a file, a link or an empty folder.",
  risk: "medium",
  effect: "outside",
  input: file.pathInput,
  paramAliases: file.pathAliases,
  output: file.deleteOutput,
});

const paths = z.array(z.string().min(1));
const fileBytes = z.int().min(1);
const sizeHelp = "The largest file that may be read or written, in bytes. It is never more than 64 MiB.";

export const filesystem = declareModule({
  id: "filesystem",
  description: "Reads and writes files on disk, inside the chat's working directory.",
  config: z.object({
    workspace: field("Root", "Narrows the module to this folder of the working directory.", z.string().default(".")),
    max_file_bytes: field("Largest file", sizeHelp, fileBytes.default(limits.workspaceFileBytes)),
  }),
  constraints: z.object({
    allowed_paths: field("Allowed paths", "The only files, folders or globs that can be reached.", paths.optional()),
    denied_paths: field("Denied paths", "Files, folders or globs that can't be reached.", paths.default([])),
    max_file_size: field("Largest file", sizeHelp, fileBytes.optional()),
    readonly: field("Read only", "Refuses every write, edit and delete.", z.boolean().default(false)),
  }),
  tools: [
    filesystemRead,
    filesystemWrite,
    filesystemEdit,
    filesystemMultiEdit,
    filesystemGlob,
    filesystemGrep,
    filesystemLs,
    filesystemDelete,
  ],
});
