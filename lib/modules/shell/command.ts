import { limits } from "@/lib/core/limits";
import { byteLength, cutMiddle } from "@/lib/core/text";
import { type RunningProgram, startProgram } from "@/lib/modules/sandbox/start-program";
import type { CommandFolder } from "./command-folder";
import { fitPrinted, nothingPrinted, type Printed } from "./output";

type CommandEnding = { type: "exited"; code: number } | { type: "timed_out"; seconds: number } | { type: "stopped" };

export interface ShellCommand {
  text: string;
  cwd: string;
  program: RunningProgram;
  printed: Printed;
  startedAt: number;
  /** `ending` and `endedAt` are set once it has ended. */
  ending?: CommandEnding;
  endedAt?: number;
  ended: Promise<void>;
  stop(): void;
}

/** The bytes that a result reserves for its error, its metadata and the keys around its data. */
const reservedBytes = 16 * 1024;

/** The text comes through a descriptor, since one argument can't pass 128 KiB. Without its end mark, none of it runs. */
const runScript = `_script=$(cat <&3); exec 3<&-; [[ $_script == *$'\\4' ]] && eval -- "\${_script%?}"`;

export async function startCommand(
  text: string,
  place: CommandFolder,
  { seconds, maxBytes, hasInput }: { seconds: number; maxBytes: number; hasInput: boolean },
): Promise<ShellCommand> {
  // Given an empty pipe, ripgrep and its like would search that and not the folder.
  const words = ["bash", "--norc", "-c", hasInput ? runScript : `exec </dev/null; ${runScript}`];
  const program = await startProgram(words, { ...place, sideInput: `${text}\x04` }).catch(async (error) => {
    await place.cleanUp();
    throw error;
  });

  let cause: CommandEnding | undefined;
  function end(ending: CommandEnding): void {
    cause ??= ending;
    program.stop();
  }
  const timer = setTimeout(end, seconds * 1000, { type: "timed_out", seconds });

  const command: ShellCommand = {
    text,
    cwd: place.cwd,
    program,
    printed: nothingPrinted(maxBytes),
    startedAt: performance.now(),
    stop: () => end({ type: "stopped" }),
    ended: program.ended.then(async (code) => {
      clearTimeout(timer);
      command.ending = cause ?? { type: "exited", code };
      command.endedAt = performance.now();
      await place.cleanUp();
    }),
  };
  captureOutput(program, () => command.printed);
  return command;
}

/** Adds what the program prints to whatever `target` gives at that time. */
export function captureOutput(program: RunningProgram, target: () => Printed): void {
  for (const name of ["stdout", "stderr"] as const) {
    program[name].setEncoding("utf8").on("data", (text: string) => target()[name].add(text));
  }
}

/** The `data` of a shell tool's result. */
export function dataOf(command: ShellCommand, printed = command.printed) {
  const facts = {
    exit_code: command.ending?.type === "exited" ? command.ending.code : null,
    command: cutMiddle(command.text, limits.messageBytes),
    cwd: command.cwd,
    duration: Math.round((command.endedAt ?? performance.now()) - command.startedAt) / 1000,
    platform: process.platform,
    shell: "bash",
  };
  return { ...fitPrinted(printed, limits.resultBytes - reservedBytes - byteLength(JSON.stringify(facts))), ...facts };
}

/** The error of a shell tool's result, if the command failed or was stopped. */
export function errorOf({ ending }: ShellCommand): string | undefined {
  if (ending?.type === "stopped") return "The command was stopped before it finished.";
  if (ending?.type === "timed_out") {
    return `The command timed out after ${ending.seconds} s. Give it a longer timeout, or use run_in_background.`;
  }
  return ending?.code ? `The command failed with exit code ${ending.code}.` : undefined;
}
