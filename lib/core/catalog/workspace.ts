import { z } from "zod";
import { field } from "@/lib/core/spec/field";
import * as file from "./file-fields";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

export const lintProblem = z.object({
  line: field("Line", "Counted from 1.", z.number()),
  column: field("Column", "Counted from 1.", z.number()),
  severity: field("Severity", "How bad it is.", z.enum(["error", "warning"])),
  message: field("Message", "What is wrong.", z.string()),
  source: field("Source", "The check that found it.", z.string()),
});

const lint = field("Problems", "What the JSON and YAML checks found, if they ran.", z.array(lintProblem).optional());

export const workspaceWrite = declareTool({
  id: "workspace.write",
  shortName: "WsWrite",
  description: "Creates, replaces or appends to a file in this chat's workspace, which the user sees.",
  risk: "medium",
  effect: "postgres",
  input: file.writeInput,
  paramAliases: file.pathAliases,
  output: file.writeOutput.extend({ lint }),
});

export const workspaceEdit = declareTool({
  id: "workspace.edit",
  shortName: "WsEdit",
  description: "Replaces or inserts text in a workspace file.",
  risk: "medium",
  effect: "postgres",
  input: file.editInput,
  paramAliases: file.pathAliases,
  output: file.editOutput.extend({ lint }),
});

export const workspaceRead = declareTool({
  id: "workspace.read",
  shortName: "WsRead",
  description: "Reads a workspace file, with line numbers.",
  risk: "low",
  effect: "none",
  input: file.readInput,
  paramAliases: file.pathAliases,
  output: file.readOutput,
});

export const workspaceGlob = declareTool({
  id: "workspace.glob",
  shortName: "WsGlob",
  description: "Finds workspace files by name.",
  risk: "low",
  effect: "none",
  input: file.globInput,
  output: file.globOutput,
});

export const workspaceGrep = declareTool({
  id: "workspace.grep",
  shortName: "WsGrep",
  description: "Searches the text of workspace files.",
  risk: "low",
  effect: "none",
  input: file.grepInput,
  paramAliases: file.grepAliases,
  paramRoles: file.grepRoles,
  output: file.grepOutput,
});

export const workspaceDelete = declareTool({
  id: "workspace.delete",
  shortName: "WsDelete",
  description: "Deletes a workspace file.",
  risk: "high",
  effect: "postgres",
  input: file.pathInput,
  paramAliases: file.pathAliases,
  output: file.deleteOutput,
});

export const workspace = declareModule({
  id: "workspace",
  description: "Text files that belong to one chat. They are kept in Postgres and shown in the Files pane.",
  config: z.object({
    sync_to_disk: field("Sync to disk", "Also write each change to the working directory.", z.boolean().default(false)),
    sync_path: field("Sync folder", "Where in the working directory those copies go.", z.string().default(".")),
    lint: field("Lint", "Check JSON and YAML files on each write or edit, appends aside.", z.boolean().default(true)),
    agent_root: field(
      "Agent's folder",
      "The model reaches only files under it. Hooks reach all.",
      z.string().optional(),
    ),
    instructions: field("Instructions", "Added to the system prompt.", z.string().optional(), { holds: "prose" }),
    auto_approve: withoutEffect("Auto approve", "to review writes, list them under `approve`.", z.boolean()),
    render_mode: withoutEffect("Render mode", "the Files pane goes by each file's extension.", z.string()),
    entry_file: withoutEffect("Entry file", "the Files pane lists every file.", z.string()),
    title: withoutEffect("Title", "the Files pane has no title of its own.", z.string()),
  }),
  constraints: z.object({}),
  tools: [workspaceWrite, workspaceRead, workspaceEdit, workspaceGlob, workspaceGrep, workspaceDelete],
});
