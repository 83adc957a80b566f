import { expect } from "vitest";
import { claudeCode } from "@/lib/core/agents/claude-code/adapter";
import { eventOf } from "@/lib/core/agents/read-event";
import { createToken } from "@/lib/services/accounts/tokens";
import { answerAgent } from "@/lib/services/outside-agents/answer-agent";
import { connectionsOf } from "@/lib/services/outside-agents/client-sessions";
import { chatWith } from "./chat";

/** Answers one of Claude Code's events without going through HTTP. */
export async function answerClaudeCode(actor, appId, body) {
  return claudeCode.write(body, await answerAgent(actor, { appId, agent: claudeCode }, eventOf(claudeCode, body)));
}

/** Saves an app with no agents, and posts to its routes with a token for that app alone. */
export async function connectApp(sluice, agentRoutes, app) {
  const appId = await sluice.app({ agents: undefined, ...app });
  const { token } = await createToken(sluice.owner, { name: "test", appId });
  const send = (route, body) =>
    fetch(`${agentRoutes.url}/api/v1/apps/${appId}/${route}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  return {
    ...{ appId, token, send },
    async ask(route, body) {
      const response = await send(route, body);
      const answer = await response.json();
      expect(response.status, JSON.stringify(answer)).toBe(200);
      return answer;
    },
    chat: async () => chatWith((await connectionsOf(sluice.owner, appId)).sessions[0].id, appId, sluice),
  };
}
