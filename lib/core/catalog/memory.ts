import { z } from "zod";
import { field, valueMap } from "@/lib/core/spec/field";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

/** Stored text is kept short, because all of it is sent with every model request. */
const note = z.string().trim().min(1).max(8000);
const status = field("Status", "The task's progress.", z.enum(["pending", "in_progress", "completed", "blocked"]));
const taskId = field("Task", "Its id, such as `t1`.", z.string().min(1));
const subject = field("Subject", "What is to be done.", note);
const task = z.object({ id: taskId, subject, status });
const fact = z.object({ content: field("Fact", "One thing worth keeping, in a sentence or two.", note) });
const goal = z.object({ goal: field("Goal", "What this chat is meant to achieve.", note) });

export const remember = declareTool({
  id: "memory.remember",
  shortName: "Remember",
  description: "Keeps a fact in the system prompt, for the rest of this chat.",
  risk: "low",
  effect: "postgres",
  input: fact,
  output: fact,
});

export const setGoal = declareTool({
  id: "memory.set_goal",
  description: "Sets this chat's goal, which stays in the system prompt.",
  risk: "low",
  effect: "postgres",
  input: goal,
  output: goal,
});

export const taskCreate = declareTool({
  id: "memory.task_create",
  shortName: "TaskCreate",
  description: "Adds a task to this chat's list, which stays in the system prompt.",
  risk: "low",
  effect: "postgres",
  input: z.object({ subject, description: field("Description", "Details.", z.string().max(8000).default("")) }),
  output: task,
});

export const taskUpdate = declareTool({
  id: "memory.task_update",
  shortName: "TaskUpdate",
  description: "Changes the status of a task.",
  risk: "low",
  effect: "postgres",
  input: z.object({ task_id: taskId, status }),
  paramAliases: { taskId: "task_id" },
  output: task,
});

const most = z.int().min(1).max(1000);

export const memory = declareModule({
  id: "memory",
  needs: ["app"],
  description: "Facts, a goal and a task list that stay in the system prompt, however much of the chat is compacted.",
  config: z.object({
    max_facts: field("Most facts", "Past this many, the oldest is forgotten.", most.default(50)),
    max_todos: field("Most tasks", "The most unfinished tasks that a chat may have.", most.default(50)),
    todo_list: field("Task list", "False turns the task tools off.", z.boolean().default(true)),
    redact_secrets: field("Redact secrets", "Masks keys and tokens before they are kept.", z.boolean().default(true)),
    working_memory: withoutEffect("Working memory", "memory is always in the system prompt.", z.boolean()),
    auto_remember: withoutEffect("Auto remember", "only `memory.remember` keeps a fact.", z.boolean()),
    runtime: withoutEffect("Runtime", "use hooks to remind a model of its goal.", valueMap),
  }),
  constraints: z.object({}),
  tools: [remember, setGoal, taskCreate, taskUpdate],
});
