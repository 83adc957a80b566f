import type { AgentAdapter } from "./adapter";
import { claudeCode } from "./claude-code/adapter";

/** Every outside agent. Where no agent is named, the first is meant. */
export const agents = [claudeCode] as const;

export type AgentId = (typeof agents)[number]["id"];

export function findAgent(id: string | null | undefined): AgentAdapter<AgentId> | undefined {
  return agents.find((agent) => agent.id === id);
}
