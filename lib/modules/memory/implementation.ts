import { memory, remember, setGoal, taskCreate, taskUpdate } from "@/lib/core/catalog/memory";
import { SluiceError } from "@/lib/core/errors";
import { redactSecrets } from "@/lib/core/secrets/find-secrets";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { excerpt, storable } from "@/lib/core/text";
import { implementModule, implementTool, type ModuleContext } from "@/lib/modules/module";
import { forgetNotesThrough, lockNotes, type NoteKind, notesOf, saveNote } from "@/lib/store/chats/memory-notes";

type Context = ModuleContext<typeof memory>;
type Note = Awaited<ReturnType<typeof notesOf>>[number];

const shownCompletedTasks = 10;

const rememberFact = implementTool(memory, remember, async (params, context) => {
  const content = redacted(params.content, context);
  const facts = await lockNotes(context.db, context.session.id, "fact");
  if (!facts.some((fact) => fact.text === content)) {
    const key = nextKey(facts, "fact", context);
    await saveNote(context.db, key, { text: content });
    await forgetNotesThrough(context.db, { ...key, number: key.number - context.config.max_facts });
  }
  return { data: { content } };
});

const replaceGoal = implementTool(memory, setGoal, async (params, context) => {
  const goal = redacted(params.goal, context);
  await saveNote(context.db, nextKey([], "goal", context), { text: goal });
  return { data: { goal } };
});

const createTask = implementTool(memory, taskCreate, async ({ subject, description }, context) => {
  const tasks = await lockTasks(context);
  checkTaskLimit(tasks, context);
  const note = { text: redacted(subject, context), detail: redacted(description, context) };
  const task = await saveNote(context.db, nextKey(tasks, "task", context), note);
  return { data: { id: idOf(task), subject: task.text, status: "pending" as const } };
});

const updateTask = implementTool(memory, taskUpdate, async ({ task_id, status }, context) => {
  const tasks = await lockTasks(context);
  const task = tasks.find((candidate) => idOf(candidate) === task_id);
  if (!task) {
    const open = tasks.filter(isOpen).map(idOf).join(", ") || "none";
    throw new SluiceError("not_found", `There is no task ${excerpt(task_id)}. The unfinished tasks are: ${open}.`);
  }
  if (!isOpen(task) && status !== "completed") checkTaskLimit(tasks, context);
  await saveNote(
    context.db,
    { sessionId: task.sessionId, kind: "task", number: task.number },
    { text: task.text, status },
  );
  return { data: { id: task_id, subject: task.text, status } };
});

export const implementation = implementModule(memory, {
  tools: [rememberFact, replaceGoal, createTask, updateTask],
  async prompt({ db, session }) {
    const notes = await notesOf(db, session.id);
    const [goals = [], facts = [], tasks = []] = ["goal", "fact", "task"].map((kind) =>
      notes.filter((note) => note.kind === kind),
    );
    const recent = tasks.filter((task) => !isOpen(task)).slice(-shownCompletedTasks);
    const shownTasks = tasks.filter((task) => isOpen(task) || recent.includes(task));
    const sections = [
      ...goals.map((goal) => `Goal: ${goal.text}`),
      listed(
        "Facts",
        facts.map((fact) => fact.text),
      ),
      listed(
        "Tasks",
        shownTasks.map((task) => `${idOf(task)} [${task.status}] ${task.text}${task.detail && `: ${task.detail}`}`),
      ),
    ];
    return notes.length > 0 ? ["## Your memory", ...sections.filter(Boolean)].join("\n\n") : undefined;
  },
});

function listed(title: string, items: string[]): string {
  return items.length > 0 ? [`${title}:`, ...items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`)].join("\n") : "";
}

function lockTasks({ config, db, session }: Context): Promise<Note[]> {
  if (!config.todo_list)
    throw new SluiceError("forbidden", "This app has `todo_list: false`. Work without a task list.");
  return lockNotes(db, session.id, "task");
}

function checkTaskLimit(tasks: Note[], { config }: Context): void {
  if (tasks.filter(isOpen).length < config.max_todos) return;
  throw new SluiceError("conflict", `There are already ${config.max_todos} unfinished tasks. Complete one first.`);
}

function nextKey(notes: Note[], kind: NoteKind, { session }: Context) {
  return { sessionId: session.id, kind, number: (notes.at(-1)?.number ?? 0) + 1 };
}

function redacted(text: string, { app, config }: Context): string {
  return storable(redactorOf(app)?.redact(text) ?? (config.redact_secrets ? redactSecrets(text) : text));
}

function idOf(task: Note): string {
  return `t${task.number}`;
}

function isOpen(task: Note): boolean {
  return task.status !== "completed";
}
