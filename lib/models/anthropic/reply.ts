import type Anthropic from "@anthropic-ai/sdk";
import { jsonText } from "@/lib/core/json";
import { anthropicClient } from "@/lib/models/clients";
import { checkFinishReason } from "@/lib/models/finish-reason";
import { collectText, type Protocol } from "@/lib/models/protocol";
import { readEvents } from "@/lib/models/read-events";
import { requestedCalls, type StreamedCall } from "@/lib/models/requested-calls";
import { toolNamesOf } from "@/lib/models/tool-names";
import { anthropicRequest } from "./request";
import { bindingBetaHeader, type ThinkingBlock } from "./thinking";

export const sendAnthropic: Protocol = async (endpoint, request, onActivity) => {
  const body = anthropicRequest(endpoint, request);
  const options = { signal: request.signal, headers: body.thinking && bindingBetaHeader };
  const response = await anthropicClient(endpoint).messages.create(body, options).asResponse();

  const collected = collectText(request);
  const calls = new Map<number, StreamedCall>();
  const thoughts = new Map<number, ThinkingBlock>();
  const usage = { input: 0, output: 0 };
  let stop: Partial<Pick<Anthropic.Message, "stop_reason" | "stop_details">> = {};

  /** In a stream a block starts empty. In a whole message it has all its content. */
  function startBlock(block: Anthropic.ContentBlock, index: number): void {
    if (block.type === "text") collected.add("text", block.text);
    if (block.type === "tool_use") {
      const hasInput = Object.keys(block.input ?? {}).length > 0;
      calls.set(index, { id: block.id, name: block.name, arguments: hasInput ? jsonText(block.input) : "" });
    }
    if (block.type === "thinking") {
      thoughts.set(index, { type: "thinking", thinking: block.thinking ?? "", signature: block.signature ?? "" });
      collected.add("reasoning", block.thinking);
    }
    if (block.type === "redacted_thinking") thoughts.set(index, { type: "redacted_thinking", data: block.data });
  }

  function extendBlock({ index, delta }: Anthropic.RawContentBlockDeltaEvent): void {
    const call = calls.get(index);
    const thought = thoughts.get(index);
    if (delta.type === "text_delta") collected.add("text", delta.text);
    if (delta.type === "input_json_delta" && call) call.arguments += delta.partial_json;
    if (delta.type === "signature_delta" && thought?.type === "thinking") thought.signature += delta.signature;
    if (delta.type === "thinking_delta" && thought?.type === "thinking") {
      thought.thinking += delta.thinking;
      collected.add("reasoning", delta.thinking);
    }
  }

  function countTokens(counts: Partial<Anthropic.MessageDeltaUsage> = {}): void {
    const cached = (counts.cache_read_input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0);
    usage.input = Math.max(usage.input, (counts.input_tokens ?? 0) + cached);
    usage.output = counts.output_tokens ?? usage.output;
  }

  function onEvent(event: Anthropic.RawMessageStreamEvent): void {
    if (event.type === "message_start") {
      countTokens(event.message.usage);
      event.message.content?.forEach(startBlock);
      stop = event.message;
    }
    if (event.type === "content_block_start") startBlock(event.content_block, event.index);
    if (event.type === "content_block_delta") extendBlock(event);
    if (event.type === "message_delta") {
      countTokens(event.usage);
      stop = event.delta;
    }
    if (event.type === "message_stop") stop.stop_reason ??= "end_turn";
  }

  await readEvents(response, endpoint, { onActivity, onEvent, eventsOfWhole });
  const { cutOff } = checkFinishReason(endpoint, stop.stop_reason ?? undefined, stop.stop_details?.explanation);

  const { text, reasoning } = collected;
  const thinking = [...thoughts.values()].filter((block) => block.type !== "thinking" || block.signature);
  return {
    text,
    calls: requestedCalls([...calls.values()], toolNamesOf(request.tools), cutOff),
    usage,
    ...(reasoning && { reasoning }),
    ...(thinking.length > 0 && { echo: { provider: endpoint.provider, thinking } }),
    ...(cutOff && { cutOff }),
  };
};

function eventsOfWhole(message: Anthropic.Message): Anthropic.RawMessageStreamEvent[] | undefined {
  return Array.isArray(message.content) ? [{ type: "message_start", message }, { type: "message_stop" }] : undefined;
}
