import { z } from "zod";
import { field } from "@/lib/core/spec/field";
import { pathAliases } from "./file-fields";
import { languages } from "./languages";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

/** The preview channel that holds each file's latest findings, by path. */
export const findingsChannel = "diagnostics";

export const codeDiagnostic = z.object({
  severity: field("Severity", "How bad it is.", z.enum(["error", "warning", "info"])),
  line: field("Line", "Counted from 1.", z.number()),
  column: field("Column", "Counted from 1.", z.number()),
  message: field("Message", "What is wrong.", z.string()),
  code: field("Code", "The rule that it breaks.", z.string().optional()),
  source: field("Source", "The check that found it.", z.string()),
});

export type CodeDiagnostic = z.output<typeof codeDiagnostic>;

const path = field("Path", "The file to check.", z.string().min(1));

const input = z.object({
  path,
  content: field(
    "Content",
    "Text to check in place of what the file holds. A linter or a compiler still reads the file.",
    z.string().optional(),
  ),
  from: field("From", "Where the file is; the disk if it is there.", z.enum(["disk", "workspace"]).optional()),
  publish: field("Publish", "Shows the findings in the Files pane.", z.boolean().default(true)),
});

const output = z.object({
  path,
  checked: field("Checked", "False when nothing checks this kind of file.", z.boolean()),
  diagnostics: field("Findings", "The worst first; missing if not checked.", z.array(codeDiagnostic).optional()),
  total: field("Total", "How many there are, listed or not.", z.number()),
  errors: field("Errors", "How many are errors.", z.number()),
  warnings: field("Warnings", "How many are warnings.", z.number()),
  passed: field("Passed", "True when there is no error.", z.boolean()),
});

const checking = { risk: "low", effect: "none", input, paramAliases: pathAliases, output } as const;

export const notifyChange = declareTool({
  id: "lsp.notify_change",
  description: "Tells a file's language server that it has changed, and gives the errors and warnings in it.",
  ...checking,
});

const diagnostics = declareTool({
  id: "lsp.diagnostics",
  description: "Gives the errors and warnings in a file.",
  ...checking,
});

const check = declareTool({
  id: "lsp.check",
  description: "Says whether a file is free of errors.",
  internal: true,
  ...checking,
});

export const checkingTools = [notifyChange, diagnostics, check];

const server = z.object({
  command: field("Command", "A bash command that starts it.", z.string().min(1)),
  extensions: field("Extensions", "The files that it checks, such as `.py`.", z.array(z.string().min(1)).default([])),
  protocol: field(
    "Protocol",
    "A `linter` or `compiler` is run once for each file, given its path, and prints `file:line:column: message`.",
    z.enum(["lsp", "linter", "compiler"]).default("lsp"),
  ),
  parser: withoutEffect("Parser", "findings are read as `file:line:column: message`.", z.string()),
});

const commandByLanguage = Object.fromEntries(
  Object.entries(languages).map(([id, { title }]) => [
    id,
    field(title, "A command to use in place of the usual server.", z.string().min(1).optional()),
  ]),
);

export const lsp = declareModule({
  id: "lsp",
  needs: ["app"],
  description: "Finds errors in the files that an agent writes, with language servers and built-in checks.",
  config: z.object({
    ...commandByLanguage,
    servers: field("Servers", "Checkers of your own, by name.", z.record(z.string(), server).default({})),
    timeout: field("Timeout", "Seconds to wait for a file's findings.", z.number().positive().max(600).default(30)),
  }),
  constraints: z.object({}),
  tools: checkingTools,
});
