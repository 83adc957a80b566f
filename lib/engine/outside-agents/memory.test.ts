import { serialize } from "node:v8";
import { expect, test } from "vitest";
import { StreamState } from "@/lib/core/events/stream-state";
import { limits } from "@/lib/core/limits";
import { connectionsOf } from "@/lib/services/outside-agents/client-sessions";
import { chatWith, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";

const sluice = useSluice();

const hooks = [
  { id: "remind", on: "tool_start", action: { type: "inject_message", content: "{{tool.params.content}}" } },
  { id: "trim", on: "tool_end", action: { type: "transform_result", append_to_result: "Checked." } },
];

/** The size of the session's state after each of its calls, and the state at the end. */
async function sizesOver(calls, eventNames) {
  const appId = await sluice.app({ agents: undefined, hooks });
  const common = { session_id: "one", cwd: "", duration_ms: 1, tool_name: "Write" };
  await answerClaudeCode(sluice.owner, appId, { ...common, hook_event_name: "UserPromptSubmit", prompt: "Go" });
  for (let index = 0; index < calls; index++) {
    const content = String(index).padEnd(2000, "x");
    const use = { ...common, tool_use_id: `use-${index}`, tool_input: { content }, tool_response: { content } };
    for (const hook_event_name of eventNames) await answerClaudeCode(sluice.owner, appId, { ...use, hook_event_name });
  }
  const { sessions } = await connectionsOf(sluice.owner, appId);
  const state = new StreamState();
  const sizes = [];
  for (const event of await chatWith(sessions[0].id, appId, sluice).log()) {
    state.apply(event);
    if (event.type === "client.asked" && event.data.type === "call") sizes.push(serialize(state).length);
  }
  return { sizes, state };
}

test("an outside session's state doesn't grow with its calls, and still counts them all", async () => {
  const { sizes, state } = await sizesOver(80, ["PreToolUse", "PostToolUse"]);
  expect(sizes.at(-1) / sizes[40]).toBeLessThan(1.01);
  expect(state.view.length).toBe(1 + 2 * 80);
});

test("nor does it grow with calls that get no result", async () => {
  const { sizes, state } = await sizesOver(limits.unreportedCalls + 80, ["PreToolUse"]);
  expect(sizes.at(-1) / sizes.at(-40)).toBeLessThan(1.01);
  expect(state.client.running.size).toBe(limits.unreportedCalls);
}, 90_000);
