import { claudeCode } from "@/lib/core/agents/claude-code/adapter";
import { answerAgent } from "@/lib/services/outside-agents/answer-agent";

/** Answers one of Claude Code's events without going through HTTP. */
export async function answerClaudeCode(actor, appId, body) {
  const event = claudeCode.read(body, claudeCode.events[body.hook_event_name]);
  return claudeCode.write(body, await answerAgent(actor, { appId, agent: claudeCode }, event));
}
