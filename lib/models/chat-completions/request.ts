import type OpenAI from "openai";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import type { ModelMessage } from "@/lib/core/events/model";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { isAzure, isOpenAi, isOpenAiReasoningModel } from "@/lib/models/choose-protocol";
import type { Endpoint } from "@/lib/models/endpoint";
import { type AssistantMessage, argumentsToSend, asDialogue, isEmpty, providerCallIds } from "@/lib/models/history";
import type { ModelRequest } from "@/lib/models/model";
import { toolNamesOf } from "@/lib/models/tool-names";
import { joinReasoningDetails } from "./reasoning-details";

/** These refuse a field that they don't know, where others ignore it. */
const strictProviders = ["mistral", "groq", "cerebras", "gemini"];

export function chatCompletionRequest(
  endpoint: Endpoint,
  request: ModelRequest,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { provider, model, max_tokens, temperature, top_p } = endpoint;
  const names = toolNamesOf(request.tools);
  const tools = request.tools.map((tool) => ({
    type: "function" as const,
    function: { name: names.nameOf(tool.id), description: tool.description, parameters: inputSchemaOf(tool) },
  }));
  const reasons = isOpenAiReasoningModel(model);
  const hasNewLimitName = reasons || isOpenAi(endpoint) || isAzure(endpoint);

  return {
    model,
    messages: messagesOf(request, provider),
    stream: true,
    // Mistral refuses this option, and reports usage without it.
    ...(provider !== "mistral" && { stream_options: { include_usage: true } }),
    ...(tools.length > 0 && { tools }),
    ...(hasNewLimitName ? { max_completion_tokens: max_tokens } : { max_tokens }),
    ...(!reasons && { temperature, top_p }),
  };
}

function messagesOf({ system, messages, tools }: ModelRequest, provider: string): OpenAI.ChatCompletionMessageParam[] {
  const names = toolNamesOf(tools);
  const idOf = providerCallIds(messages, provider === "mistral" ? /^[a-zA-Z0-9]{9}$/ : /^[!-~]{1,40}$/);

  const sent = historyFor(provider, messages).map((message): OpenAI.ChatCompletionMessageParam => {
    if (message.role === "tool") return { role: "tool", tool_call_id: idOf(message.callId), content: message.text };
    if (message.role !== "assistant") return { role: message.role, content: message.text };

    const tool_calls = message.calls.map((call) => ({
      id: idOf(call.id),
      type: "function" as const,
      function: { name: names.nameOf(call.tool), arguments: argumentsToSend(call) },
      extra_content: echoFor(provider, call.echo)?.extra_content,
    }));
    return {
      role: "assistant",
      content: message.text,
      ...(tool_calls.length > 0 && { tool_calls }),
      ...reasoningOf(message, provider),
    };
  });
  return system ? [{ role: "system", content: system }, ...sent] : sent;
}

/** Reasoning goes back in the field that it came in. The `output` of the Responses API has no such field. */
function reasoningOf({ reasoning, echo, calls }: AssistantMessage, provider: string): object {
  const own = echoFor(provider, echo);
  const details = own?.reasoning_details;
  // Replies that an earlier release stored hold fragments.
  if (Array.isArray(details)) return { reasoning, reasoning_details: joinReasoningDetails(details) };
  if (own) return own.output ? {} : { reasoning };
  if (strictProviders.includes(provider)) return {};
  // DeepSeek wants the field beside every call, even one that came with no reasoning.
  return { reasoning_content: reasoning ?? (provider === "deepseek" && calls.length > 0 ? "" : undefined) };
}

/** A chat can change provider, and the data that one needs sent back is of no use to another. */
function echoFor(provider: string, echo: Json | undefined): JsonObject | undefined {
  return isObject(echo) && echo.provider === provider ? echo : undefined;
}

function historyFor(provider: string, messages: ModelMessage[]): ModelMessage[] {
  if (provider === "mistral") return inMistralOrder(messages);
  // Gemini refuses a call with no user message before it, as can happen after a compaction.
  if (provider === "gemini") return asDialogue(messages);
  return messages.filter((message) => message.role !== "assistant" || !isEmpty(message));
}

/** Mistral also refuses a user's message straight after a tool's. */
function inMistralOrder(messages: ModelMessage[]): ModelMessage[] {
  const filler: ModelMessage = { role: "assistant", text: "Noted.", calls: [] };
  return asDialogue(messages).flatMap((message, index, dialogue) =>
    message.role === "user" && dialogue[index - 1]?.role === "tool" ? [filler, message] : [message],
  );
}
