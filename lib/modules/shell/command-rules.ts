import { SluiceError } from "@/lib/core/errors";
import { commandPattern } from "@/lib/core/meaning/match/command-pattern";
import { matchCommand } from "@/lib/core/meaning/match/match-command";
import { meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import { baseName } from "@/lib/core/meaning/paths";
import { excerpt } from "@/lib/core/text";

/** Throws unless every command in `text` passes both lists. */
export function checkCommand(text: string, { allowed, blocked }: { allowed?: string[]; blocked: string[] }): void {
  if (!allowed && blocked.length === 0) return;
  const meaning = meaningOfCommand(text);
  // Allowing a runner, such as `npx` or `ssh`, allows whatever it starts.
  const commands = meaning.commands
    .filter(({ runner }) => !runner)
    .map(({ words }) => words.map(({ written }) => written));
  if (!meaning.isComplete)
    throw refusal("This command is too deep or too long to check against the app's lists. Split it.");

  const computed = commands.find((words) => /[$`*?{]|\[./.test(baseName(words[0] ?? "")));
  if (computed) throw refusal(`This app checks commands by name, so spell out the program in ${quoted(computed)}.`);

  const match = blocked.find((pattern) => matchCommand(meaning, { match: [pattern] }).holds);
  if (match) throw refusal(`This app blocks \`${match}\` (blocked_commands). Do it another way, or ask the user.`);

  if (!allowed) return;
  const starts = allowed.flatMap((entry) =>
    commandPattern(entry)
      .stages.slice(0, 1)
      .map(({ words }) => words),
  );
  const unlisted = commands.find((words) => !starts.some((start) => start.every((word, at) => words[at] === word)));
  if (unlisted) {
    throw refusal(`${quoted(unlisted)} is not among this app's allowed_commands: ${allowed.join(", ") || "none"}.`);
  }
}

/** Whether `text` starts a shell that takes its commands from standard input. */
export function startsShell(text: string): boolean {
  return meaningOfCommand(text).commands.some(({ isInteractiveShell }) => isInteractiveShell);
}

function quoted(words: string[]): string {
  return `\`${excerpt(words.join(" "))}\``;
}

function refusal(message: string): SluiceError {
  return new SluiceError("forbidden", message);
}
