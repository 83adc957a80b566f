import { basename } from "node:path";
import type { CodeDiagnostic } from "@/lib/core/catalog/lsp";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { startProgram } from "@/lib/modules/sandbox/start-program";
import { untilAborted } from "@/lib/modules/until-aborted";
import type { Checker } from "./checker";

/** Runs a linter or a compiler on one file, and reads the `file:line:column: message` lines that it prints. */
export async function runLinter(
  { command, advice }: Checker,
  { root, file }: { root: string; file: string },
  signal: AbortSignal,
): Promise<CodeDiagnostic[]> {
  const words = ["bash", "-c", `exec 2>&1; ${command.trim()} "$1"`, "bash", file];
  const program = await startProgram(words, { cwd: root, access: { roots: [root] } });
  program.stdin.end();
  let output = "";
  program.stdout.setEncoding("utf8").on("data", (text: string) => {
    if (output.length < limits.taskOutputBytes) output += text;
  });
  program.stderr.resume();
  const code = await untilAborted(program.ended, signal).finally(program.stop);
  if (code === 127) throw new SluiceError("not_set_up", `The checker \`${command}\` isn't installed. ${advice}`);

  const source = command.trim().replace(/ .*/s, "");
  const findings = output.split(/\r?\n/).flatMap((text): CodeDiagnostic[] => {
    const [, name, line, column = 1, message = ""] = /^([^:]+):(\d+):(?:(\d+):?)? *(.+)$/.exec(text) ?? [];
    if (!name || basename(name) !== basename(file)) return [];
    const severity = /^warning\b/i.test(message) ? "warning" : /^(note|info)\b/i.test(message) ? "info" : "error";
    return [{ severity, line: Number(line), column: Number(column), message, source }];
  });
  if (code === 0 || findings.length > 0) return findings;
  return [{ severity: "error", line: 1, column: 1, message: excerpt(output.trim(), 1000) || "It failed.", source }];
}
