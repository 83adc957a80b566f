import { z } from "zod";
import { anyValue, field, valueMap } from "@/lib/core/spec/field";
import { declareTool } from "./tool";

const agentId = field("Agent", "The name or the id of a chat.", z.string().trim().min(1).max(200));
const sessionId = field("Id", "The chat's id.", z.string());

export const agentMessage = z.object({
  role: field("Role", "Who wrote it.", z.literal("assistant")),
  text: field("Text", "What it says.", z.string()),
  at: field("Time", "When it was written.", z.string()),
});

export const readAgentOutput = declareTool({
  id: "pipelines.read_agent_output",
  shortName: "read_agent_output",
  description: "Reads another agent's latest replies.",
  risk: "low",
  effect: "postgres",
  input: z.object({
    agentId,
    limit: field("Limit", "The most replies to read.", z.int().min(0).max(200).default(20)),
    sinceLastRun: field(
      "Since last run",
      "Reads on from where this step stopped in the pipeline's last successful run, oldest first.",
      z.boolean().default(false),
    ),
  }),
  output: z.object({
    agentId: sessionId,
    messages: field("Messages", "The replies, oldest first.", z.array(agentMessage)),
    text: field("Text", "The last reply.", z.string()),
    count: field("Count", "How many there are.", z.int()),
    hasMore: field("Has more", "With `sinceLastRun`: `limit` left replies for the next run.", z.boolean().optional()),
    position: field("Position", "With `sinceLastRun`: how far it has read in the chat.", z.int().optional()),
  }),
});

export const createAgent = declareTool({
  id: "pipelines.create_agent",
  shortName: "create_agent",
  description: "Opens a new chat with an agent, which later steps can instruct and read.",
  risk: "medium",
  effect: "postgres",
  input: z.object({
    name: field("Name", "What the chat is called.", z.string().trim().min(1).max(200)),
    appId: field("App", "A built-in app on the default model unless set.", z.string().optional()),
    type: field("Type", "`coding` picks the built-in app that has a shell and files.", z.string().default("assistant")),
    instructions: field("Instructions", "Standing instructions, added to its system prompt.", z.string().optional(), {
      holds: "prose",
    }),
  }),
  output: z.object({
    id: sessionId,
    name: field("Name", "The chat's name.", z.string()),
    appId: field("App", "Its app.", z.string()),
  }),
});

export const sendInstructions = declareTool({
  id: "pipelines.send_instructions_to_agent",
  shortName: "send_instructions_to_agent",
  description: "Sends a message to another agent, and waits for its reply.",
  risk: "medium",
  effect: "postgres",
  input: z.object({
    agentId,
    instructions: field("Instructions", "The message.", z.string().min(1), { holds: "prose" }),
    wait: field("Wait", "When off, it goes on as soon as the message is queued.", z.boolean().default(true)),
    outputSchema: field(
      "Output schema",
      "A JSON Schema that the reply must fit. If it doesn't, the agent is asked once more.",
      valueMap.optional(),
    ),
  }),
  output: z.object({
    agentId: sessionId,
    status: field("Status", "The status of its turn.", z.enum(["running", "completed", "failed", "cancelled"])),
    text: field("Text", "Its reply.", z.string()),
    data: field("Data", "With `outputSchema`: the reply as a checked value.", anyValue.optional()),
  }),
});

export const agentTools = [readAgentOutput, createAgent, sendInstructions];
