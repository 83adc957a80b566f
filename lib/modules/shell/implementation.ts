import type { z } from "zod";
import { bash, secondsOf, shell } from "@/lib/core/catalog/shell";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { implementModule, implementTool, type ToolContext } from "@/lib/modules/module";
import { dataOf, errorOf, type ShellCommand, startCommand } from "./command";
import { openCommandFolder } from "./command-folder";
import { checkCommand, startsShell } from "./command-rules";
import { endTasks, findTask, sendLine, startTask, taskStatusOf, waitFor } from "./tasks";

type Params = z.output<typeof bash.input>;
type Context = ToolContext<typeof shell>;

export const implementation = implementModule(shell, {
  tools: [
    implementTool(shell, bash, async (params, context) => {
      if (params.task_id) return checkOrStopTask(params.task_id, params, context);
      if (!params.run_in_background) return runToEnd(params, context);
      const task = await startTask(context.session.id, () => start(params, context));
      if (params.stdin_text !== undefined) sendLine(task, params.stdin_text);
      return taskStatusOf(task);
    }),
  ],
  release: endTasks,
});

async function runToEnd(params: Params, context: Context) {
  const command = await start(params, context);
  command.program.stdin.end(params.stdin_text);
  if (context.signal.aborted) command.stop();
  context.signal.addEventListener("abort", command.stop);
  await command.ended;
  context.signal.removeEventListener("abort", command.stop);
  return { data: dataOf(command), error: errorOf(command) };
}

async function checkOrStopTask(id: string, params: Params, context: Context) {
  const task = findTask(context.session.id, id);
  if (params.stdin_text !== undefined) {
    checkInput(params.stdin_text, task.command.text, context);
    sendLine(task, params.stdin_text);
  }
  if (params.kill) {
    task.command.stop();
    await task.command.ended;
  }
  if (params.wait) await waitFor(task, params.timeout ?? secondsOf(context.config.timeout), context.signal);
  return taskStatusOf(task, params.stream);
}

async function start(params: Params, context: Context): Promise<ShellCommand> {
  const { command = "", run_in_background: inBackground } = params;
  if (command.includes("\0")) throw new SluiceError("invalid", "A command can't hold a NUL character. Remove it.");
  checkCommand(command, listsOf(context));
  if (params.stdin_text !== undefined) checkInput(params.stdin_text, command, context);
  context.signal.throwIfAborted();

  const most = inBackground ? limits.taskOutputBytes : limits.resultBytes;
  return startCommand(command, await openCommandFolder(params.cwd, context), {
    seconds: params.timeout ?? (inBackground ? limits.commandSeconds : secondsOf(context.config.timeout)),
    maxBytes: Math.min(context.config.max_output ?? most, most),
    hasInput: inBackground || params.stdin_text !== undefined,
  });
}

function listsOf({ config, constraints }: Context) {
  return {
    allowed: constraints.allowed_commands,
    blocked: [...config.blocked_commands, ...constraints.blocked_commands],
  };
}

/** What is typed into a shell is a command too. */
function checkInput(input: string, command: string, context: Context): void {
  if (startsShell(command)) checkCommand(input, listsOf(context));
}
