import { createHash } from "node:crypto";
import {
  type Answer,
  argumentsOf,
  defaultUsage,
  type Exchange,
  halvesOf,
  type Protocol,
  piecesOf,
  type Sent,
  unknownKeyIn,
} from "./protocol";

const bindsThinking = (model: string) => /^claude-[a-z]+-(5-\d|6)/.test(model);

/** A digest of what a thinking block is bound to: the system prompt, the tools and the messages before it. */
function digestOfPrefix({ system, tools, messages }: Sent, end?: number): string {
  const prefix = JSON.stringify([system, tools, messages.slice(0, end)], (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  return createHash("sha256").update(prefix).digest("base64");
}

function signatureOf({ request, serial }: Exchange): string {
  return bindsThinking(request.model) ? digestOfPrefix(request) : `signature-${serial}`;
}

function faultInThinking(request: Sent): string | false {
  const binding = request.thinking?.block_binding;
  if (request.thinking && !bindsThinking(request.model)) return "adaptive thinking is not supported on this model";
  if (binding && !request.headers["anthropic-beta"]?.includes("thinking-binding-controls-2026-08-01")) {
    return "thinking.adaptive.block_binding: Extra inputs are not permitted";
  }
  if (!bindsThinking(request.model) || binding?.prefix_mismatch_behavior === "drop_block") return false;
  const unbound = request.messages.findIndex(({ content }: Sent, index: number) =>
    content.some(({ type, signature }: Sent) => type === "thinking" && signature !== digestOfPrefix(request, index)),
  );
  return (
    unbound >= 0 &&
    `messages.${unbound}.content.0: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`
  );
}

function faultInMessages(messages: Sent[]): string | false {
  const idsIn = (message: Sent | undefined, key: string) =>
    String(message?.content.flatMap((block: Sent) => block[key] ?? []).sort() ?? []);
  const roles = messages.map(({ role }) => role).join(" ");
  if (!/^user( assistant user)*$/.test(roles)) return `Roles must alternate, and start and end with the user: ${roles}`;
  if (messages.some(({ content }) => content.length === 0 || content.some(({ text }: Sent) => text?.trim() === ""))) {
    return "messages: text content blocks must be non-empty";
  }
  const isUnpaired = messages.some(
    (message, index) => idsIn(messages[index - 1], "id") !== idsIn(message, "tool_use_id"),
  );
  return isUnpaired && "Each `tool_use` block must have a `tool_result` block in the next message.";
}

function stopReasonOf({ finish, cutOff, calls }: Answer) {
  if (finish !== undefined) return finish;
  return cutOff ? "max_tokens" : calls?.length ? "tool_use" : "end_turn";
}

const callsOf = (answer: Answer, serial: number) =>
  (answer.calls ?? []).map(({ id, name, args = {} }, place) => ({
    type: "tool_use",
    id: id ?? `toolu_${serial}_${place}`,
    name,
    input: args,
  }));

export const anthropic: Protocol = {
  faultIn: (request) =>
    unknownKeyIn([request], "model max_tokens messages stream system tools temperature top_p thinking cache_control") ||
    (bindsThinking(request.model) &&
      (request.temperature ?? request.top_p) !== undefined &&
      "Sampling is not supported.") ||
    (JSON.stringify(request).split('"cache_control"').length > 5 && "At most 4 blocks may have cache_control.") ||
    faultInMessages(request.messages) ||
    faultInThinking(request),
  error: ({ message, code }) => ({ type: "error", error: { type: code ?? "invalid_request_error", message } }),
  whole(answer, exchange) {
    const { input, output } = answer.usage ?? defaultUsage;
    const content = [
      ...(answer.reasoning ? [{ type: "thinking", thinking: answer.reasoning, signature: signatureOf(exchange) }] : []),
      ...piecesOf(answer).map((text) => ({ type: "text", text })),
      ...callsOf(answer, exchange.serial),
    ];
    const usage = { input_tokens: input, output_tokens: output };
    return { type: "message", role: "assistant", content, stop_reason: stopReasonOf(answer), usage };
  },
  async stream(answer, exchange) {
    const { send, pause, serial } = exchange;
    const { input, output } = answer.usage ?? defaultUsage;
    const emit = (type: string, fields: object = {}) => send({ type, ...fields }, type);
    let index = 0;
    async function block(content_block: object, deltas: object[]) {
      emit("content_block_start", { index, content_block });
      for (const delta of deltas) {
        await pause();
        emit("content_block_delta", { index, delta });
      }
      emit("content_block_stop", { index: index++ });
    }

    const message = { id: `msg_${serial}`, type: "message", role: "assistant", model: "scripted", content: [] };
    emit("message_start", { message: { ...message, usage: { input_tokens: input, output_tokens: 1 } } });
    emit("ping");
    if (answer.reasoning) {
      await block({ type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking: answer.reasoning },
        { type: "signature_delta", signature: signatureOf(exchange) },
      ]);
    }
    const texts = piecesOf(answer).map((text) => ({ type: "text_delta", text }));
    if (texts.length > 0) await block({ type: "text", text: "" }, texts);
    for (const call of callsOf(answer, serial)) {
      const halves = halvesOf(argumentsOf(call.input));
      const deltas = halves.map((partial_json) => ({ type: "input_json_delta", partial_json }));
      await block({ ...call, input: {} }, deltas);
    }
    if (answer.breaks) return;

    const delta = { stop_reason: stopReasonOf(answer), stop_sequence: null };
    emit("message_delta", { delta, usage: { output_tokens: output } });
    emit("message_stop");
  },
};
