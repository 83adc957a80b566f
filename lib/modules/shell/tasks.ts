import { setTimeout as sleep } from "node:timers/promises";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { shared } from "@/lib/host/shared";
import { captureOutput, dataOf, errorOf, type ShellCommand } from "./command";
import { nothingPrinted, type Printed } from "./output";

export interface Task {
  id: string;
  command: ShellCommand;
  /** What it has printed since its status was last read. */
  unseen: Printed;
}

const tasksBySession = shared("shellTasks", () => new Map<string, Task[]>());

export async function startTask(sessionId: string, start: () => Promise<ShellCommand>): Promise<Task> {
  if (tasksOf(sessionId).filter(isRunning).length >= limits.backgroundTasks) {
    throw new SluiceError("conflict", `A chat can run ${limits.backgroundTasks} background tasks. Kill one first.`);
  }
  const command = await start();
  const task = { id: newId("task"), command, unseen: nothingPrinted(command.printed.stdout.maxBytes) };
  captureOutput(command.program, () => task.unseen);

  const earlier = tasksOf(sessionId);
  const finished = earlier.filter((other) => !isRunning(other)).slice(-limits.backgroundTasks);
  tasksBySession.set(sessionId, [...finished, ...earlier.filter(isRunning), task]);
  return task;
}

export function findTask(sessionId: string, id: string): Task {
  const task = tasksOf(sessionId).find((candidate) => candidate.id === id);
  if (task) return task;
  throw new SluiceError(
    "not_found",
    `This chat has no task ${excerpt(id)}. Background tasks are lost when Sluice restarts; start the command again.`,
  );
}

export function sendLine({ id, command }: Task, text: string): void {
  if (command.ending) throw new SluiceError("conflict", `Task ${id} has ended, so it takes no input. Start it again.`);
  if (command.program.stdin.writableLength > limits.resultBytes) {
    throw new SluiceError("conflict", `Task ${id} has not read its earlier input. Wait for it, or kill it.`);
  }
  command.program.stdin.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** Waits up to `seconds` for a task to end. A timeout or an abort leaves the task running. */
export async function waitFor({ command }: Task, seconds: number, signal: AbortSignal): Promise<void> {
  const done = new AbortController();
  const timeout = sleep(seconds * 1000, undefined, { signal: AbortSignal.any([signal, done.signal]) });
  await Promise.race([command.ended, timeout.catch(() => {})]);
  done.abort();
}

export function taskStatusOf(task: Task, onlyNew = false) {
  const { id, command, unseen } = task;
  task.unseen = nothingPrinted(unseen.stdout.maxBytes);
  const status = !command.ending ? "running" : command.ending.type === "exited" ? "exited" : "killed";
  return {
    data: { ...dataOf(command, onlyNew ? unseen : command.printed), task_id: id, pid: command.program.pid, status },
    error: command.ending?.type === "stopped" ? undefined : errorOf(command),
  } as const;
}

export async function endTasks(sessionId: string): Promise<void> {
  const tasks = tasksOf(sessionId);
  tasksBySession.delete(sessionId);
  for (const { command } of tasks) command.stop();
  await Promise.all(tasks.map(({ command }) => command.ended));
}

function tasksOf(sessionId: string): Task[] {
  return tasksBySession.get(sessionId) ?? [];
}

function isRunning(task: Task): boolean {
  return !task.command.ending;
}
