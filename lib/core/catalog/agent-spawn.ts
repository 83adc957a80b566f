import { z } from "zod";
import { field } from "@/lib/core/spec/field";
import { declareModule, declareTool } from "./tool";

const report = {
  agent_id: field("Agent id", "The sub-agent's id, which is that of its chat.", z.string()),
  specialist: field("Specialist", "Which of the app's agents it is.", z.string()),
  task: field("Task", "What it was last asked.", z.string()),
  status: field(
    "Status",
    "Whether it is running, or how it ended.",
    z.enum(["running", "completed", "failed", "cancelled"]),
  ),
  summary: field("Summary", "Its final reply.", z.string()),
  errors: field("Errors", "Why it failed.", z.array(z.string())),
};

const agentReport = z.object(report);
export type AgentReport = z.output<typeof agentReport>;

export const spawnAgent = declareTool({
  id: "agent_spawn.agent",
  shortName: "Agent",
  aliases: ["agent_spawn.spawn"],
  description:
    "Starts a sub-agent on a task. It sees nothing of this chat. With `agent_id` it reports on one instead, and can " +
    "wait for it, cancel it or give it another task.",
  risk: "medium",
  effect: "postgres",
  input: z.object({
    prompt: field("Task", "The whole task, with all that it needs to know.", z.string().min(1).optional(), {
      holds: "prose",
    }),
    specialist: field("Specialist", "The id of one of the app's agents; your own unless set.", z.string().optional()),
    description: field("Name", "A few words that name the task.", z.string().max(200).optional()),
    wait: field("Wait", "Waits until it is done, and gives its reply.", z.boolean().default(false)),
    system_prompt: field("Instructions", "Added to the specialist's system prompt.", z.string().optional(), {
      holds: "prose",
    }),
    max_turns: field("Max rounds", "Lowers the app's limit on rounds.", z.int().positive().optional()),
    timeout: field("Timeout", "Lowers the app's limit on the turn's seconds.", z.number().positive().optional()),
    agent_id: field("Agent id", "A sub-agent that was started earlier.", z.string().optional()),
    agent_ids: field("Agent ids", "Several of them. An empty list means all.", z.array(z.string()).optional()),
    list_agents: field("List", "Reports on every sub-agent.", z.boolean().default(false)),
    cancel: field("Cancel", "Stops the sub-agents named.", z.boolean().default(false)),
  }),
  paramAliases: { task: "prompt", reassign: "prompt", agent: "specialist" },
  output: z
    .object({ ...report, agents: field("Agents", "A report on each, when several were named.", z.array(agentReport)) })
    .partial(),
});

export const agentSpawn = declareModule({
  id: "agent_spawn",
  needs: ["app", "agent", "origin"],
  description: "Sub-agents: chats of their own with the app's agents, in the same working directory.",
  config: z.object({}),
  constraints: z.object({}),
  tools: [spawnAgent],
});
