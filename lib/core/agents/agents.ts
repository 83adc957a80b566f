import { SluiceError } from "@/lib/core/errors";
import type { AgentAdapter, AgentEvent, AgentProfile } from "./adapter";
import { claudeCode } from "./claude-code/adapter";
import { codex } from "./codex/adapter";
import { copilot } from "./copilot/adapter";
import { cursor } from "./cursor/adapter";
import { gemini } from "./gemini/adapter";
import { opencode } from "./opencode/adapter";

/** The adapter of every outside agent that Sluice supports. */
export const agents = [claudeCode, codex, gemini, copilot, cursor, opencode] as const;

/** The agent that is meant where none is named. Released addresses and stored session keys depend on which it is. */
export const defaultAgent = claudeCode;

export type AgentId = (typeof agents)[number]["id"];

/** An agent that someone has written themselves, and that uses the `calls` routes. It needs no adapter. */
export const customAgent: AgentProfile<"custom"> = { id: "custom", name: "Custom agent", tools: {}, cannot: ["ask"] };

export const profiles: AgentProfile[] = [...agents, customAgent];

export function findAgent(id: string | null | undefined): AgentAdapter<AgentId> | undefined {
  return agents.find((agent) => agent.id === id);
}

export function requireAgent(id: string): AgentAdapter<AgentId> {
  const agent = findAgent(id);
  if (agent) return agent;
  throw new SluiceError(
    "not_found",
    `There is no agent ${id}. Use one of ${agents.map((each) => each.id).join(", ")}.`,
  );
}

/** The agent behind a session's `client`. Nothing for a chat or an MCP client, whose tools Sluice runs. */
export function profileOf(client: string | null | undefined): AgentProfile | undefined {
  return profiles.find(({ id }) => id === client);
}

/** Whether the answer to this kind of request can carry text for the model. If not, the text waits for one that can. */
export function takesContext(client: string | undefined, request: AgentEvent["type"]): boolean {
  if (request !== "prompt" && request !== "call") return request !== "input";
  return !profileOf(client)?.cannot.includes(`take context with a ${request}`);
}
