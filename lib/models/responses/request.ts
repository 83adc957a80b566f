import type OpenAI from "openai";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import { isOpenAiReasoningModel } from "@/lib/models/choose-protocol";
import type { Endpoint } from "@/lib/models/endpoint";
import { type AssistantMessage, argumentsToSend, providerCallIds } from "@/lib/models/history";
import type { ModelRequest } from "@/lib/models/model";
import { toolNamesOf } from "@/lib/models/tool-names";
import { responsesEcho } from "./echo";

type InputItem = OpenAI.Responses.ResponseInputItem;

/** The API refuses a lower limit. */
const fewestOutputTokens = 16;
/** These models reject a request for encrypted reasoning. */
const withoutReasoning = /^(gpt-[34]|chatgpt)/i;

/** Builds a stateless request: the provider stores nothing, and gets the whole chat back, reasoning included. */
export function responsesRequest(
  endpoint: Endpoint,
  request: ModelRequest,
): OpenAI.Responses.ResponseCreateParamsStreaming {
  const { provider, model, max_tokens, temperature, top_p } = endpoint;
  const names = toolNamesOf(request.tools);
  const tools = request.tools.map((tool) => ({
    type: "function" as const,
    name: names.nameOf(tool.id),
    description: tool.description,
    parameters: inputSchemaOf(tool),
    // Strict mode is this API's default, and would make every optional parameter required.
    strict: false,
  }));

  return {
    model,
    input: inputOf(request, provider),
    stream: true,
    store: false,
    ...(provider !== "perplexity" && !withoutReasoning.test(model) && { include: ["reasoning.encrypted_content"] }),
    ...(request.system && { instructions: request.system }),
    ...(tools.length > 0 && { tools }),
    ...(max_tokens && { max_output_tokens: Math.max(max_tokens, fewestOutputTokens) }),
    ...(!isOpenAiReasoningModel(model) && { temperature, top_p }),
  };
}

function inputOf({ messages, tools }: ModelRequest, provider: string): InputItem[] {
  const names = toolNamesOf(tools);
  const idOf = providerCallIds(messages, /^[!-~]{1,64}$/);

  return messages.flatMap((message): InputItem[] => {
    if (message.role === "tool") {
      return [{ type: "function_call_output", call_id: idOf(message.callId), output: message.text }];
    }
    if (message.role !== "assistant") return [{ type: "message", role: message.role, content: message.text }];
    const calls = message.calls.map((call) => ({
      type: "function_call" as const,
      call_id: idOf(call.id),
      name: names.nameOf(call.tool),
      arguments: argumentsToSend(call),
    }));
    return replyItems(message, calls, provider);
  });
}

/** The API wants each reasoning item back directly before the item that followed it, and both under their own ids. */
function replyItems(
  { text, echo }: AssistantMessage,
  calls: OpenAI.Responses.ResponseFunctionToolCall[],
  provider: string,
): InputItem[] {
  const stored = echo ? responsesEcho.safeParse(echo).data : undefined;
  const output = stored?.provider === provider ? stored.output : [];
  const lastMessage = output.filter((item) => item.type === "message").at(-1);
  const phase = lastMessage?.phase ?? undefined;
  const plainText: InputItem[] = text ? [{ type: "message", role: "assistant", content: text, phase }] : [];
  if (!output.some(({ type }) => type === "reasoning")) return [...plainText, ...calls];

  const items = lastMessage ? [] : plainText;
  const unsentCalls = [...calls];
  let reasoning: InputItem[] = [];
  for (const item of output) {
    if (item.type === "reasoning") {
      reasoning.push(item);
      continue;
    }
    const call = item.type === "function_call" && unsentCalls.shift();
    if (call) items.push(...reasoning, { ...call, id: item.id || undefined });
    if (item === lastMessage && text) {
      const content = [{ type: "output_text" as const, text, annotations: [] }];
      items.push(...reasoning, {
        type: "message",
        role: "assistant",
        id: item.id,
        status: "completed",
        content,
        phase,
      });
    }
    reasoning = [];
  }
  return [...items, ...unsentCalls];
}
