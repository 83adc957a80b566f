import {
  type Answer,
  argumentsOf,
  defaultUsage,
  type Exchange,
  type Protocol,
  piecesOf,
  type Sent,
  unknownKeyIn,
} from "./protocol";

function outputOf(answer: Answer, { serial, request }: Exchange): Sent[] {
  const text = piecesOf(answer).join("");
  const part =
    answer.finish === "refusal" ? { type: "refusal", refusal: text } : { type: "output_text", text, annotations: [] };
  const reasoning = {
    type: "reasoning",
    id: `rs_${serial}`,
    summary: [{ type: "summary_text", text: answer.reasoning }],
    encrypted_content: request.include?.includes("reasoning.encrypted_content") ? `encrypted rs_${serial}` : null,
  };
  const phase = answer.calls ? "commentary" : "final_answer";
  const message = { type: "message", id: `msg_${serial}`, role: "assistant", status: "completed", phase };
  const calls = (answer.calls ?? []).map(({ name, args, id, extra }, place) => ({
    type: "function_call",
    id: `fc_${serial}_${place}`,
    call_id: id ?? `call_${serial}_${place}`,
    name,
    arguments: argumentsOf(args),
    ...extra,
  }));
  return [...(answer.reasoning ? [reasoning] : []), ...(text ? [{ ...message, content: [part] }] : []), ...calls];
}

function responseOf(answer: Answer, exchange: Exchange) {
  const { input, output } = answer.usage ?? defaultUsage;
  const reason = answer.cutOff ? "max_output_tokens" : answer.finish === "content_filter" && answer.finish;
  return {
    id: `resp_${exchange.serial}`,
    object: "response",
    status: reason ? "incomplete" : "completed",
    error: null,
    incomplete_details: reason ? { reason } : null,
    output: outputOf(answer, exchange),
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
  };
}

/** An item's id, such as `fc_3_0`, holds the number of the response that it is part of. */
const responseNumberOf = (item?: Sent) => item?.id?.split("_")[1];

function faultInItem(item: Sent, index: number, input: Sent[]): string | false {
  const isPaired = (type: string) => input.some((other) => other.type === type && other.call_id === item.call_id);
  if (item.type === "function_call")
    return !isPaired("function_call_output") && "No tool output found for function call.";
  if (item.type === "function_call_output") return !isPaired("function_call") && "No tool call found for this output.";
  if (item.type !== "reasoning") return false;
  if (!item.encrypted_content)
    return `Item with id '${item.id}' not found. Items are not persisted when store is false.`;
  if (item.encrypted_content !== `encrypted ${item.id}`) return "invalid_encrypted_content";
  const isFollowed = responseNumberOf(input[index + 1]) === responseNumberOf(item);
  return !isFollowed && `Item '${item.id}' of type 'reasoning' was provided without its required following item.`;
}

/** OpenAI's Responses API, for an account that may store nothing. */
export const responses: Protocol = {
  faultIn(request) {
    const { model, input, tools = [], store, temperature, top_p, max_output_tokens } = request;
    return (
      unknownKeyIn(
        [request],
        "model input instructions stream store include tools max_output_tokens temperature top_p",
      ) ||
      unknownKeyIn(tools, "type name description parameters strict") ||
      (store !== false && "Store must be set to false.") ||
      (max_output_tokens < 16 && "Invalid 'max_output_tokens': integer below minimum value.") ||
      (/^gpt-[56]/.test(model) && (temperature ?? top_p) !== undefined && "Unsupported parameter for this model.") ||
      input.map(faultInItem).find(Boolean)
    );
  },
  error: ({ message, code }) => ({ error: { message, type: "invalid_request_error", code: code ?? null } }),
  whole: responseOf,
  async stream(answer, exchange) {
    let sequence_number = 0;
    const emit = (type: string, fields: object) =>
      exchange.send({ type, sequence_number: sequence_number++, ...fields }, type);
    const response = responseOf(answer, exchange);

    emit("response.created", { response: { ...response, status: "in_progress", output: [], usage: null } });
    for (const [output_index, item] of response.output.entries()) {
      emit("response.output_item.added", { output_index, item: { type: item.type, id: item.id } });
      if (item.type === "reasoning") emit("response.reasoning_summary_text.delta", { delta: answer.reasoning });
      for (const delta of item.type === "message" ? piecesOf(answer) : []) {
        await exchange.pause();
        emit(`response.${item.content[0].type}.delta`, { output_index, item_id: item.id, delta });
      }
      emit("response.output_item.done", { output_index, item });
    }
    if (!answer.breaks) emit(`response.${response.status}`, { response });
  },
};
