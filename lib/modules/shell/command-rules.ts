import { SluiceError } from "@/lib/core/errors";
import { matchesCommand } from "@/lib/core/shell/command-matcher";
import { readShell, simpleCommandsOf } from "@/lib/core/shell/shell-words";
import { programOf, wrappedBy } from "@/lib/core/shell/shell-wrappers";
import { excerpt } from "@/lib/core/text";

/** Throws unless every command in `text` passes both lists. */
export function checkCommand(text: string, { allowed, blocked }: { allowed?: string[]; blocked: string[] }): void {
  if (!allowed && blocked.length === 0) return;
  const { commands, isComplete } = readShell(text);
  if (!isComplete) throw refusal("This command is too deep or too long to check against the app's lists. Split it.");

  const computed = commands.find((words) => /[$`*?{]|\[./.test(programOf(words)));
  if (computed) throw refusal(`This app checks commands by name, so spell out the program in ${quoted(computed)}.`);

  const match = blocked.find((pattern) => matchesCommand([pattern], text));
  if (match) throw refusal(`This app blocks \`${match}\` (blocked_commands). Do it another way, or ask the user.`);

  if (!allowed) return;
  const starts = allowed.flatMap((entry) => simpleCommandsOf(entry).slice(0, 1));
  const stranger = commands.find((words) => !starts.some((start) => start.every((word, at) => words[at] === word)));
  if (stranger) {
    throw refusal(`${quoted(stranger)} is not among this app's allowed_commands: ${allowed.join(", ") || "none"}.`);
  }
}

/** Whether `text` starts a shell that takes its commands from standard input. */
export function startsShell(text: string): boolean {
  return simpleCommandsOf(text)
    .flatMap(wrappedBy)
    .some((inner) => inner.type === "stdin");
}

function quoted(words: string[]): string {
  return `\`${excerpt(words.join(" "))}\``;
}

function refusal(message: string): SluiceError {
  return new SluiceError("forbidden", message);
}
