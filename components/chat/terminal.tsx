import { cn } from "@/components/ui/cn";
import { LongText } from "@/components/ui/long-text";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";
import type { TranscriptCall } from "@/lib/core/events/transcript-items";
import { asText, valueAt } from "@/lib/core/json";

interface CommandOutput {
  command: string;
  stdout: string;
  stderr: string;
  exitCode: number | undefined;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character.
const colourCodes = /\x1b\[[\d;?]*[A-Za-z]/g;

/** The command and output of a `shell.bash` call that has started. Undefined for any other call. */
export function terminalOf({ tool, params, status, outcome }: TranscriptCall): CommandOutput | undefined {
  if (tool !== "shell.bash" || typeof params?.command !== "string") return undefined;
  if (!outcome && status !== "running") return undefined;
  const read = (name: string) => valueAt(outcome?.result.data, [name]);
  const printed = (name: string) =>
    asText(read(name) ?? "")
      .replace(colourCodes, "")
      .trimEnd();
  const exitCode = read("exit_code");
  return {
    command: params.command,
    stdout: printed("stdout"),
    stderr: printed("stderr"),
    exitCode: typeof exitCode === "number" ? exitCode : undefined,
  };
}

export function Terminal({ command, stdout, stderr, exitCode, tall }: CommandOutput & { tall: boolean }) {
  return (
    <div
      ref={scrollsByKeyboard}
      className={cn(
        "dark flex flex-col overflow-y-auto bg-panel px-3.5 py-2.5 font-mono text-ink text-xs leading-5",
        tall ? "max-h-120" : "max-h-52",
      )}
    >
      <p className="flex gap-2">
        <span aria-hidden className="select-none text-success">
          $
        </span>
        <LongText text={command} />
      </p>
      {stdout && <LongText text={stdout} className="text-ink/75" />}
      {stderr && <LongText text={stderr} className="text-danger" />}
      {Boolean(exitCode) && <p className="text-muted">Exit code {exitCode}</p>}
    </div>
  );
}
