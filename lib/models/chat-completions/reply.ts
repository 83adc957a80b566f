import type OpenAI from "openai";
import type { Json, JsonObject } from "@/lib/core/json";
import { azureHeaders, openaiClient } from "@/lib/models/clients";
import { checkFinishReason } from "@/lib/models/finish-reason";
import { collectText, type Protocol } from "@/lib/models/protocol";
import { readEvents } from "@/lib/models/read-events";
import { requestedCalls } from "@/lib/models/requested-calls";
import { toolNamesOf } from "@/lib/models/tool-names";
import { type CallDelta, joinCalls } from "./join-calls";
import { joinReasoningDetails } from "./reasoning-details";
import { chatCompletionRequest } from "./request";

/** Mistral may send content as a list of parts, of which a `thinking` part holds more parts. */
type Content = string | { text?: string; thinking?: Content }[] | null;

/** OpenAI's delta, with the fields in which compatible servers stream reasoning. */
interface Delta {
  content?: Content;
  refusal?: string | null;
  tool_calls?: CallDelta[] | null;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: Json[] | null;
}

/** A piece of a streamed completion, which has `delta`, or a whole one, which has `message`. */
interface Completion {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[];
  usage?: Partial<OpenAI.CompletionUsage> | null;
}

export const sendChatCompletion: Protocol = async (endpoint, request, onActivity) => {
  const options = { signal: request.signal, headers: azureHeaders(endpoint) };
  const body = chatCompletionRequest(endpoint, request);
  const response = await openaiClient(endpoint).chat.completions.create(body, options).asResponse();

  const collected = collectText(request);
  const callDeltas: CallDelta[] = [];
  const details: Json[] = [];
  let usesReasoningField = false;
  let refusal = "";
  let finishReason: string | undefined;
  let usage = null;

  function addContent(channel: "text" | "reasoning", content: Content | undefined): void {
    for (const part of Array.isArray(content) ? content : [{ text: content ?? "" }]) {
      if (part.thinking) addContent("reasoning", part.thinking);
      collected.add(channel, part.text);
    }
  }

  function onEvent(chunk: Completion): void {
    if (chunk.usage) usage = { input: chunk.usage.prompt_tokens ?? 0, output: chunk.usage.completion_tokens ?? 0 };
    const choice = chunk.choices?.[0];
    const delta = choice?.delta ?? {};
    finishReason ||= choice?.finish_reason || undefined;
    collected.add("reasoning", delta.reasoning_content || delta.reasoning);
    addContent("text", delta.content);
    refusal += delta.refusal ?? "";
    callDeltas.push(...(delta.tool_calls ?? []));
    details.push(...(delta.reasoning_details ?? []));
    usesReasoningField ||= !!delta.reasoning && !delta.reasoning_content;
  }

  const { sawEnd } = await readEvents(response, endpoint, { onActivity, onEvent, eventsOfWhole });
  if (sawEnd) finishReason ??= "stop";
  const { cutOff } = checkFinishReason(endpoint, refusal ? "refusal" : finishReason, refusal);

  const { provider } = endpoint;
  const { text, reasoning } = collected;
  const needsEcho = usesReasoningField || details.length > 0;
  const echo: JsonObject = { provider };
  if (details.length > 0) echo.reasoning_details = joinReasoningDetails(details);
  const calls = joinCalls(callDeltas).map((call) => ({
    ...call,
    echo: call.echo && { provider, extra_content: call.echo },
  }));
  return {
    text,
    calls: requestedCalls(calls, toolNamesOf(request.tools), cutOff),
    usage,
    ...(reasoning && { reasoning }),
    ...(needsEcho && { echo }),
    ...(cutOff && { cutOff }),
  };
};

function eventsOfWhole({ choices, usage }: Completion): Completion[] | undefined {
  const { message, finish_reason } = choices?.[0] ?? {};
  if (!message) return undefined;
  const tool_calls = message.tool_calls?.map((call, index) => ({ ...call, index }));
  return [{ choices: [{ delta: { ...message, tool_calls }, finish_reason }], usage }];
}
