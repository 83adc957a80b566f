import type OpenAI from "openai";
import { azureHeaders, openaiClient } from "@/lib/models/clients";
import { checkFinishReason } from "@/lib/models/finish-reason";
import { collectText, type Protocol } from "@/lib/models/protocol";
import { answeredError } from "@/lib/models/provider-error";
import { readEvents } from "@/lib/models/read-events";
import { requestedCalls } from "@/lib/models/requested-calls";
import { toolNamesOf } from "@/lib/models/tool-names";
import { storedItem } from "./echo";
import { responsesRequest } from "./request";

type Event = OpenAI.Responses.ResponseStreamEvent;
type OutputItem = OpenAI.Responses.ResponseOutputItem;

export const sendResponses: Protocol = async (endpoint, request, onActivity) => {
  const options = { signal: request.signal, headers: azureHeaders(endpoint) };
  const body = responsesRequest(endpoint, request);
  const response = await openaiClient(endpoint).responses.create(body, options).asResponse();

  const streamed = collectText(request);
  const finishedItems: OutputItem[] = [];
  let final: OpenAI.Responses.Response | undefined;

  function onEvent(event: Event): void {
    if (event.type === "response.output_text.delta") streamed.add("text", event.delta);
    if (event.type === "response.reasoning_text.delta") streamed.add("reasoning", event.delta);
    if (event.type === "response.reasoning_summary_text.delta") streamed.add("reasoning", event.delta);
    if (event.type === "response.output_item.done") finishedItems.push(event.item);
    if (event.type === "response.completed" || event.type === "response.incomplete") final = event.response;
    if (event.type === "response.failed") throw answeredError(endpoint, event.response.error ?? "The response failed.");
  }
  await readEvents(response, endpoint, { onActivity, onEvent, eventsOfWhole });

  // Some gateways leave the output out of the last event.
  const output = final?.output?.length ? final.output : finishedItems;
  const messages = output.filter((item) => item.type === "message");
  const refusal = messages.flatMap(({ content }) => content).find((part) => part.type === "refusal")?.refusal;
  const finishReason = final && (final.incomplete_details?.reason ?? "stop");
  const { cutOff } = checkFinishReason(endpoint, refusal === undefined ? finishReason : "refusal", refusal);

  const text = joinText(messages.map(({ content }) => content)) || streamed.text;
  const thoughts = output.filter((item) => item.type === "reasoning");
  const reasoning = joinText(thoughts.map(({ summary = [], content }) => (content?.length ? content : summary)));
  if (!streamed.reasoning) streamed.add("reasoning", reasoning);
  if (!streamed.text) streamed.add("text", text);

  const calls = output
    .filter((item) => item.type === "function_call")
    .map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments ?? "" }));
  const stored = output.flatMap((item) => storedItem.safeParse(item).data ?? []);
  return {
    text,
    calls: requestedCalls(calls, toolNamesOf(request.tools), cutOff),
    usage: final?.usage ? { input: final.usage.input_tokens, output: final.usage.output_tokens } : null,
    ...(streamed.reasoning && { reasoning: reasoning || streamed.reasoning }),
    ...(stored.length > 0 && { echo: { provider: endpoint.provider, output: stored } }),
    ...(cutOff && { cutOff }),
  };
};

/** The text of each item's parts, with a blank line between items. */
function joinText(items: { type: string; text?: string }[][]): string {
  return items
    .map((parts) => parts.map(({ text = "" }) => text).join(""))
    .filter(Boolean)
    .join("\n\n");
}

function eventsOfWhole(response: OpenAI.Responses.Response): Event[] | undefined {
  return Array.isArray(response.output) ? [{ type: "response.completed", response, sequence_number: 0 }] : undefined;
}
