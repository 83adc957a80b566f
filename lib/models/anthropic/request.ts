import type Anthropic from "@anthropic-ai/sdk";
import { markedCopy } from "@/lib/core/big-integers";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import type { ModelMessage } from "@/lib/core/events/model";
import { parseObject } from "@/lib/core/json";
import type { Endpoint } from "@/lib/models/endpoint";
import { asDialogue, providerCallIds } from "@/lib/models/history";
import type { ModelRequest } from "@/lib/models/model";
import { toolNamesOf } from "@/lib/models/tool-names";
import { bindsThinking, dropUnboundThinking, thinkingEcho } from "./thinking";

/** Anthropic requires a limit. */
const defaultMaxTokens = 8192;
/** Claude models after 4.6 refuse `temperature` and `top_p`. */
const takesSampling = /^(?!claude)|^claude-3|^claude-[a-z]+-4(-[0-6])?(-\d{8})?$/;
const cacheBreakpoint = { cache_control: { type: "ephemeral" } } as const;

type Turn = { role: "user" | "assistant"; content: Anthropic.ContentBlockParam[] };

export function anthropicRequest(endpoint: Endpoint, request: ModelRequest): Anthropic.MessageCreateParamsStreaming {
  const { provider, model, temperature, top_p } = endpoint;
  const names = toolNamesOf(request.tools);
  const tools = request.tools.map((tool) => ({
    name: names.nameOf(tool.id),
    description: tool.description,
    input_schema: { ...inputSchemaOf(tool), type: "object" as const },
  }));
  // Only one of the two may be set, and the scale of temperature ends at 1.
  const sampling = temperature === undefined ? { top_p } : { temperature: Math.min(temperature, 1) };

  const messages = messagesOf(request, provider);
  const hasThinking = messages.some(({ content }) => content.some(({ type }) => type.endsWith("thinking")));

  // The provider caches a prompt up to each breakpoint. The one after the last message serves the next round. The one
  // after the tools and the system prompt still serves after a compaction, and in the app's other chats.
  const caches = provider === "anthropic" || /claude/i.test(model);
  const system = request.system.trim() ? [{ type: "text" as const, text: request.system }] : [];
  for (const block of caches ? [system[0] ?? tools.at(-1), messages.at(-1)?.content.at(-1)] : []) {
    if (block) Object.assign(block, cacheBreakpoint);
  }

  return {
    model,
    max_tokens: endpoint.max_tokens ?? defaultMaxTokens,
    messages,
    stream: true,
    ...(system.length > 0 && { system: caches ? system : request.system }),
    ...(tools.length > 0 && { tools }),
    ...(takesSampling.test(model) && sampling),
    ...(hasThinking && bindsThinking(model) && { thinking: dropUnboundThinking }),
  };
}

function messagesOf({ messages, tools }: ModelRequest, provider: string): Turn[] {
  const names = toolNamesOf(tools);
  const idOf = providerCallIds(messages, /^[\w-]{1,64}$/);

  function blocksOf(message: ModelMessage): Anthropic.ContentBlockParam[] {
    if (message.role === "tool") {
      const { callId, text, failed } = message;
      return [{ type: "tool_result", tool_use_id: idOf(callId), content: text, is_error: failed }];
    }
    const text = message.text.trim() ? [{ type: "text" as const, text: message.text }] : [];
    if (message.role !== "assistant") return text;

    const echo = message.echo ? thinkingEcho.safeParse(message.echo).data : undefined;
    const calls = message.calls.map((call) => ({
      type: "tool_use" as const,
      id: idOf(call.id),
      name: names.nameOf(call.tool),
      input: markedCopy(parseObject(call.arguments) ?? {}),
    }));
    return [...(echo?.provider === provider ? echo.thinking : []), ...text, ...calls];
  }

  const turns: Turn[] = [];
  for (const message of asDialogue(messages)) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocksOf(message));
    else turns.push({ role, content: blocksOf(message) });
  }
  // A turn that was merged must still start with its thinking blocks, or with its tool results.
  for (const { content } of turns) content.sort((a, b) => Number(opensTurn(b)) - Number(opensTurn(a)));
  return turns;
}

function opensTurn({ type }: Anthropic.ContentBlockParam): boolean {
  return type !== "text" && type !== "tool_use";
}
