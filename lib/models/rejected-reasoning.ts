import type { ModelMessage } from "@/lib/core/events/model";
import { isObject } from "@/lib/core/json";
import type { Protocol } from "./protocol";
import { toProviderError } from "./provider-error";

const reasoningRejected =
  /signature\W+in\W+thinking|thinking\W+blocks.{0,80}cannot be modified|block_binding|thinking-binding|invalid_encrypted_content|type 'reasoning' was provided without/i;

/**
 * Providers sign or encrypt a model's reasoning, and refuse it once it no longer fits: after the key has changed, say,
 * or after a compaction behind a gateway that drops Anthropic's `block_binding` setting. The request is then sent once
 * more without any reasoning. The reply records that, so that later requests leave the same reasoning out.
 */
export function droppingRejectedReasoning(send: Protocol): Protocol {
  return async (endpoint, request, onActivity) => {
    const { messages } = request;
    const sendWithReasoningFrom = (start: number) =>
      send(endpoint, { ...request, messages: withoutReasoningBefore(start, messages) }, onActivity);
    try {
      return await sendWithReasoningFrom(messages.findLastIndex(droppedEarlierReasoning));
    } catch (thrown) {
      const { status, body = "" } = toProviderError(thrown, endpoint).details;
      if (status !== 400 || !reasoningRejected.test(body)) throw thrown;
      const message = "The provider no longer accepts the model's earlier reasoning, so it is left out.";
      request.onRetry({ code: "internal", message }, "retry");
      const reply = await sendWithReasoningFrom(messages.length);
      return { ...reply, echo: { ...(isObject(reply.echo) && reply.echo), droppedEarlierReasoning: true } };
    }
  };
}

function droppedEarlierReasoning(message: ModelMessage): boolean {
  return message.role === "assistant" && isObject(message.echo) && message.echo.droppedEarlierReasoning === true;
}

function withoutReasoningBefore(end: number, messages: ModelMessage[]): ModelMessage[] {
  return messages.map((message, index) =>
    index < end && message.role === "assistant" ? { ...message, reasoning: undefined, echo: undefined } : message,
  );
}
