import { type Answer, argumentsOf, defaultUsage, halvesOf, type Protocol, piecesOf, type Sent } from "./protocol";

/** How one provider's chat completions differ from OpenAI's. */
export interface Dialect extends Partial<Pick<Protocol, "faultIn" | "error">> {
  /** The deltas in which reasoning streams. */
  reasoning?(text: string): object[];
  content?(text: string): unknown;
  callId?(serial: number, place: number): string;
  /** The `extra_content` of a reply's first call. */
  firstCallExtra?: object;
}

function unpairedCallIn(messages: Sent[]): string | undefined {
  const open = new Set<string>();
  for (const { role, tool_calls = [], tool_call_id } of [...messages, { role: "end" }]) {
    if (role === "tool" && !open.delete(tool_call_id)) return "A 'tool' message must answer a preceding tool call.";
    if (role !== "tool" && open.size > 0) return "Each of 'tool_calls' must be followed by its 'tool' message.";
    for (const { id } of tool_calls) open.add(id);
  }
  return undefined;
}

function openAiFaultIn({ model, tools, reasoning_effort, max_tokens, temperature }: Sent): string | false {
  if (/^gpt-(5\.[6-9]|6)/.test(model) && tools && reasoning_effort !== "none") {
    return `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`;
  }
  return (
    /^gpt-[56]/.test(model) && (max_tokens ?? temperature) !== undefined && "Unsupported parameter for this model."
  );
}

function finishOf({ finish, cutOff, calls }: Answer) {
  if (finish !== undefined) return finish;
  return cutOff ? "length" : calls?.length ? "tool_calls" : "stop";
}

function usageOf(answer: Answer) {
  const { input, output } = answer.usage ?? defaultUsage;
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}

export function chatCompletions(dialect: Dialect = {}): Protocol {
  const {
    faultIn = openAiFaultIn,
    error = ({ message, code }) => ({ error: { message, type: "invalid_request_error", code: code ?? null } }),
    reasoning = (text) => [{ reasoning_content: text }],
    content = (text) => text,
    callId = (serial, place) => `call_${serial}_${place}`,
  } = dialect;
  const callsOf = (answer: Answer, serial: number) =>
    (answer.calls ?? []).map((call, place) => ({
      id: call.id === null ? undefined : (call.id ?? callId(serial, place)),
      type: "function",
      function: { name: call.name, arguments: argumentsOf(call.args) },
      extra_content: call.extra ?? (place === 0 ? dialect.firstCallExtra : undefined),
    }));

  return {
    faultIn: (request) => unpairedCallIn(request.messages) || faultIn(request),
    error,
    whole(answer, { serial }) {
      const text = piecesOf(answer).join("") || null;
      const message = { content: text, reasoning_content: answer.reasoning, tool_calls: callsOf(answer, serial) };
      const choice = { index: 0, message: { role: "assistant", ...message }, finish_reason: finishOf(answer) };
      return { id: `chatcmpl-${serial}`, object: "chat.completion", choices: [choice], usage: usageOf(answer) };
    },
    async stream(answer, { send, pause, serial }) {
      const envelope = { id: `chatcmpl-${serial}`, object: "chat.completion.chunk", created: 0, model: "scripted" };
      const delta = (delta: object, finish_reason: string | null = null) =>
        send({ ...envelope, choices: [{ index: 0, delta, finish_reason }] });

      delta({ role: "assistant", content: "" });
      for (const piece of answer.reasoning ? reasoning(answer.reasoning) : []) delta(piece);
      if (piecesOf(answer).length === 0) await pause();
      for (const piece of piecesOf(answer)) {
        await pause();
        delta({ content: content(piece) });
      }
      for (const [place, call] of callsOf(answer, serial).entries()) {
        const index = answer.calls?.[place]?.index ?? place;
        delta({ tool_calls: [{ ...call, index, function: { ...call.function, arguments: "" } }] });
        for (const half of halvesOf(call.function.arguments)) {
          delta({ tool_calls: [{ index, function: { arguments: half } }] });
        }
      }
      if (answer.breaks) return;

      delta({}, finishOf(answer));
      if (answer.usage !== null) send({ ...envelope, choices: [], usage: usageOf(answer) });
      send("[DONE]");
    },
  };
}
