import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { RequestedCall } from "@/lib/core/events/model";
import { toolNamesOf } from "@/lib/models/tool-names";

export type DemoCall = Pick<RequestedCall, "tool" | "arguments">;

const path = String.raw`(?:(?:the |a )?file )?("[^"]+"|\x60[^\x60]+\x60|[^\s:]+)`;
const runs = /^(?:run(?: bash)?|bash) ?: ?(.+)$/i;
const calls = /^call ([\w.-]+) ?(\{.*)?$/i;
const reads = new RegExp(`^read:? ${path}$`, "i");
const writes = new RegExp(`^(?:write|create) (?:to )?${path}(?: ?: ?| with )(.+)$`, "i");
const writesTo = new RegExp(`^write (.+) to ${path}$`, "i");

/** The calls that a message asks for, one a line. */
export function readRequests(message: string, tools: ToolDeclaration[]): DemoCall[] {
  const offers = (id: string) => tools.some((tool) => tool.id === id);
  const fileTool = (action: string) =>
    !offers(`workspace.${action}`) && offers(`filesystem.${action}`) ? `filesystem.${action}` : `workspace.${action}`;
  const call = (tool: string, params: object) => [{ tool, arguments: JSON.stringify(params) }];
  const write = (file: string, text: string) => call(fileTool("write"), { path: pathIn(file), content: unquote(text) });

  return message.split("\n").flatMap((rawLine) => {
    const line = rawLine.trim().replace(/^please /i, "");

    const [, command] = runs.exec(line) ?? [];
    if (command) return call("shell.bash", { command: command.trim().replace(/^`([^`]+)`$/, "$1") });

    const [, name, json = "{}"] = calls.exec(line) ?? [];
    if (name) return [{ tool: toolNamesOf(tools).toolOf(name), arguments: json }];

    const [, source] = reads.exec(line) ?? [];
    if (source) return call(fileTool("read"), { path: pathIn(source) });

    const [, file, content] = writes.exec(line) ?? [];
    if (file && content) return write(file, content);

    const [, text, target] = writesTo.exec(line) ?? [];
    return text && target ? write(target, text) : [];
  });
}

function unquote(text: string): string {
  return text.replace(/^(["'`])(.*)\1$/, "$2");
}

/** A full stop after a bare name ends the sentence. */
function pathIn(text: string): string {
  return unquote(text.replace(/(?<=\w)\.$/, ""));
}
