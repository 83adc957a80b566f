import { z } from "zod";
import { anyValue, field } from "@/lib/core/spec/field";
import { runArguments, scheduleArguments } from "@/lib/core/spec/pipeline/pipeline";
import { agentTools } from "./agent-tools";
import { contactTools } from "./contact-tools";
import { declareModule, declareTool, type ToolDeclaration } from "./tool";

const howStepsWork =
  'A step is `{id, toolName, args}`, with any tool that you have, or `{id, type: "template", template}`, which ' +
  "gives `text`. `{{steps.ID.FIELD}}` in either reads an earlier step's output. `forEach`, `parallel` and " +
  "`approval` are further types, and any step takes an `if`.";

const scheduleId = field("Schedule", "The schedule's id.", z.string());
const nextRunAt = field("Next run", "When it next runs.", z.string().nullable());

export const runPipeline = declareTool({
  id: "pipelines.run_tool_pipeline",
  shortName: "run_tool_pipeline",
  description: `Runs steps in order, now, and waits for them. ${howStepsWork}`,
  risk: "medium",
  effect: "postgres",
  input: runArguments,
  output: z.object({
    runId: field("Run", "The run's id.", z.string()),
    status: field("Status", "How it ended.", z.string()),
    steps: field(
      "Steps",
      "How each step came out.",
      z.array(
        z.object({
          id: field("Id", "The step's id.", z.string()),
          status: field("Status", "How it ended, or `skipped`.", z.string()),
          output: field("Output", "What it gave.", anyValue),
          error: field("Error", "Why it failed.", z.string().nullable()),
          notes: field("Notes", "What hooks and rules said of it.", z.array(z.string()).optional()),
        }),
      ),
    ),
  }),
});

export const schedulePipeline = declareTool({
  id: "pipelines.schedule_tool_pipeline",
  shortName: "schedule_tool_pipeline",
  description: `Runs steps in order later, once or again and again, also when this chat is idle. ${howStepsWork}`,
  risk: "medium",
  effect: "postgres",
  input: scheduleArguments,
  output: z.object({ scheduleId, nextRunAt }),
});

export const listSchedules = declareTool({
  id: "pipelines.list_schedules",
  shortName: "list_schedules",
  description: "Lists the schedules that are active or paused. An agent sees those that its own app made.",
  risk: "low",
  effect: "none",
  input: z.object({}),
  output: z.object({
    schedules: field(
      "Schedules",
      "The next to run comes first.",
      z.array(
        z.object({
          scheduleId,
          name: field("Name", "What it is called.", z.string()),
          status: field("Status", "`active` or `paused`.", z.string()),
          nextRunAt,
          runsLeft: field("Runs left", "Empty when it has no end.", z.int().nullable()),
        }),
      ),
    ),
    hasMore: field("Has more", "There are more than it lists.", z.boolean()),
  }),
});

export const cancelSchedule = declareTool({
  id: "pipelines.cancel_schedule",
  shortName: "cancel_schedule",
  description: "Deletes a schedule. A run that has started goes on.",
  risk: "medium",
  effect: "postgres",
  input: z.object({ scheduleId }),
  output: z.object({ scheduleId }),
});

/** Pipelines don't nest, so no step may call these. */
export const toolsThatStartRuns: ToolDeclaration[] = [runPipeline, schedulePipeline];

export const pipelines = declareModule({
  id: "pipelines",
  needs: ["app", "agent", "origin", "tools", "fill"],
  description: "Runs and schedules pipelines of tools, works with other agents, and reaches the user.",
  config: z.object({
    apps: field(
      "Other apps",
      "Apps whose chats this app's agents may also read, create and instruct.",
      z.array(z.string()).default([]),
    ),
  }),
  constraints: z.object({}),
  tools: [...toolsThatStartRuns, listSchedules, cancelSchedule, ...agentTools, ...contactTools],
});

/** What a step may call without an app. */
export const stepTools = pipelines.tools.filter((tool) => !toolsThatStartRuns.includes(tool));
