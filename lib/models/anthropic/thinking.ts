import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";

const block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
]);

export type ThinkingBlock = z.output<typeof block>;

/** What a reply keeps of its signed thinking, which has to go back unchanged. */
export const thinkingEcho = z.object({ provider: z.string(), thinking: z.array(block) });

/**
 * From Claude 5.1 on, a thinking block is bound to the system prompt, the tools and the messages before it, and a
 * request that changes any of them is refused. Hooks, memory and compaction all do, so Sluice asks the API to drop the
 * blocks that no longer fit. These models think adaptively by default, so naming that type changes nothing else.
 */
export const dropUnboundThinking = {
  type: "adaptive",
  block_binding: { prefix_mismatch_behavior: "drop_block" },
} satisfies Anthropic.Beta.BetaThinkingConfigAdaptive;

/** The API accepts `block_binding` only with this header. */
export const bindingBetaHeader = { "anthropic-beta": "thinking-binding-controls-2026-08-01" };

/** Whether the model is Claude 5.1 or later. `dropUnboundThinking` says why that matters. */
export function bindsThinking(model: string): boolean {
  // A date at the end of the name is not a minor version.
  const [, major = 0, minor = 0] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d{1,2})(?!\d))?/i.exec(model) ?? [];
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 1);
}
