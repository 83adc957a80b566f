import { z } from "zod";
import { limits } from "@/lib/core/limits";
import { field } from "@/lib/core/spec/field";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

const flag = z.boolean().default(false);
const names = z.array(z.string().min(1));
const seconds = z.number().positive().max(limits.commandSeconds);

export const bash = declareTool({
  id: "shell.bash",
  shortName: "Bash",
  aliases: ["bash.run", "shell.run", "shell.exec"],
  description:
    "Runs a bash command in the working directory. Each call starts a new shell, so `cd`, variables and /tmp don't carry " +
    "over. For a long job, set run_in_background, then call again with the task_id and no command.",
  risk: "high",
  effect: "outside",
  input: z
    .object({
      command: field("Command", "The command to run. Needed unless task_id is given.", z.string().optional(), {
        holds: "command",
      }),
      description: field("Description", "What the command is for, in a few words.", z.string().optional()),
      timeout: field("Timeout", "Seconds before the command is ended, or a wait gives up.", seconds.optional()),
      cwd: field("Directory", "Where to run it, relative to the working directory.", z.string().optional()),
      run_in_background: field("In the background", "Return a task_id at once.", z.boolean().optional()),
      task_id: field("Task", "A background task. Alone, it gives the status and output.", z.string().optional()),
      kill: field("Kill", "End the task.", z.boolean().optional()),
      wait: field("Wait", "Wait for the task to end.", z.boolean().optional()),
      stdin_text: field("Input", "A line to send to the task's standard input.", z.string().optional()),
      stream: field("New output only", "Give only what the task printed since the last call.", z.boolean().optional()),
    })
    .refine(({ command, task_id }) => Boolean(command) !== Boolean(task_id), {
      path: ["command"],
      message: "Give either a command or a task_id.",
    }),
  paramAliases: { timeout_seconds: "timeout" },
  // `stdin_text` counts as a command, because the background task that reads it may be a shell.
  paramRoles: { command: "command", stdin_text: "command", cwd: "cwd" },
  output: z.object({
    stdout: field("Output", "What the command printed.", z.string()),
    stderr: field("Errors", "What it printed to standard error.", z.string()),
    exit_code: field("Exit code", "Null while it runs, and when Sluice ended it.", z.number().nullable()),
    command: field("Command", "The command that ran.", z.string()),
    cwd: field("Directory", "Where it ran.", z.string()),
    duration: field("Duration", "In seconds.", z.number()),
    platform: field("Platform", "The operating system, such as `linux`.", z.string()),
    shell: field("Shell", "Always `bash`.", z.string()),
    truncated: field("Cut", "Set when the middle of the output was cut to fit.", z.boolean().optional()),
    task_id: field("Task", "The id of a background task.", z.string().optional()),
    pid: field("Process", "The process id of a background task, outside the sandbox.", z.number().optional()),
    status: field("Status", "Of a background task.", z.enum(["running", "exited", "killed"]).optional()),
  }),
});

const secondsPerUnit: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** Seconds, from a number or from text such as `30s` or `5m`. */
export function secondsOf(duration: number | string): number {
  if (typeof duration === "number") return duration;
  return Number.parseFloat(duration) * (secondsPerUnit[duration.replace(/[\d.]/g, "")] ?? 1);
}

const duration = z
  .union([z.number(), z.string().regex(/^\d+(\.\d+)?(ms|s|m|h)?$/, "Write seconds, or a time such as 30s or 5m.")])
  .refine((value) => seconds.safeParse(secondsOf(value)).success, "A timeout is above zero and at most a day.");

const rootsHelp = "Folders beyond the working directory that commands may read and write.";
const blockedCommands = field(
  "Blocked commands",
  "Programs, or commands such as `git push`, that are refused anywhere in a command line.",
  names.default([]),
  { holds: "command-pattern" },
);

export const shell = declareModule({
  id: "shell",
  aliases: ["bash"],
  description: "Runs bash commands in a sandbox.",
  config: z.object({
    workdir: field("Directory", "Where commands start, relative to the working directory.", z.string().default(".")),
    timeout: field("Timeout", "For a call that sets none: seconds, or `30s`, `5m`.", duration.default(300), {
      aliases: ["timeout_default", "timeout_seconds"],
    }),
    max_output: field("Output limit", "The most bytes kept of each output stream.", z.int().min(256).optional()),
    network: field("Network", "Lets commands reach the network, this machine's own ports included.", flag),
    env_allow: field(
      "Environment",
      "Names of the server's variables to pass to commands. Sluice's own are never passed.",
      names.default([]),
    ),
    allowed_roots: field("More folders", rootsHelp, names.default([])),
    blocked_commands: blockedCommands,
    shell: withoutEffect("Shell", "commands always run in bash.", z.string()),
  }),
  constraints: z.object({
    allowed_commands: field(
      "Allowed commands",
      "The only programs, or starts of commands such as `git status`, that a command may hold.",
      names.optional(),
    ),
    blocked_commands: blockedCommands,
    allowed_paths: field("More folders", `${rootsHelp} The same as \`allowed_roots\`.`, names.default([])),
    readonly: field("Read only", "Commands can write only to a temporary folder. Needs the sandbox.", flag),
    unrestricted: withoutEffect("Unrestricted", "widen the sandbox with `network` and `allowed_roots`.", z.boolean()),
  }),
  tools: [bash],
});
