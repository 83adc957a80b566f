import type { ModelMessage } from "@/lib/core/events/model";
import { compilePattern } from "@/lib/core/patterns/pattern";
import type { MiddlewareOf } from "@/lib/core/spec/middleware";
import { logger } from "@/lib/host/logger";
import type { AskModel } from "@/lib/models/model";
import { addToSystem, latestUserTexts } from "./prompt";

const warning = "The app's content filter flagged the user's last message. Answer it with care.";

export function contentFilter(config: MiddlewareOf<"content_filter">, appId: string, ask: AskModel): AskModel {
  const { block_patterns, allow_patterns, rejection_message, action } = config;

  function isFlagged(texts: string[]): boolean {
    const found = (source: string) => texts.some((text) => compilePattern(source, { ignoreCase: true }).test(text));
    if (texts.length === 0) return false;
    return block_patterns.some(found) || (allow_patterns.length > 0 && !allow_patterns.some(found));
  }

  return async (request) => {
    const messages = withoutRejected(request.messages, rejection_message);
    if (!isFlagged(latestUserTexts(messages))) return ask({ ...request, messages });
    if (action === "warn") {
      logger.warn({ appId }, "content_filter flagged a message");
      return ask(addToSystem(request, warning, "append"));
    }
    const reply = { text: rejection_message, calls: [], model: "middleware/content_filter", usage: null };
    return { type: "replied", reply };
  };
}

/**
 * Replaces the user messages that the filter blocked. They stay in the chat, and would otherwise reach the model with
 * the next message.
 */
export function withoutRejected(messages: ModelMessage[], rejection: string): ModelMessage[] {
  let rejected = false;
  const hide = (message: ModelMessage): ModelMessage => {
    if (message.role === "assistant") rejected = message.text === rejection;
    return rejected && message.role === "user" ? { role: "user", text: "[Blocked by the content filter]" } : message;
  };
  return messages.toReversed().map(hide).reverse();
}
