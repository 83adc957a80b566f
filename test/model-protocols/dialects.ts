import type { Dialect } from "./chat-completions";
import { halvesOf, type Sent, unknownKeyIn } from "./protocol";

const messageKeys = "role content tool_calls tool_call_id";
const callsIn = (messages: Sent[]): Sent[] => messages.flatMap(({ tool_calls = [] }) => tool_calls);
const hasEmptyReply = (messages: Sent[]) =>
  messages.some(({ role, content, tool_calls }) => role === "assistant" && !content && !tool_calls);

export const mistral: Dialect = {
  error: ({ message }) => ({ object: "error", message, type: "invalid_request_error", param: null, code: null }),
  reasoning: (text) => [{ content: [{ type: "thinking", thinking: [{ type: "text", text }] }] }],
  content: (text) => [{ type: "text", text }],
  callId: (serial, place) => `c${serial}x${place}`.padEnd(9, "z"),
  faultIn(request) {
    const messages: Sent[] = request.messages;
    const roles = messages.map(({ role }) => role).join(" ");
    return (
      unknownKeyIn([request], "model messages stream tools max_tokens temperature top_p") ||
      unknownKeyIn(messages, messageKeys) ||
      (/tool (user|system)|assistant system|(assistant|system)$/.test(roles) &&
        `Unexpected order of roles: ${roles}`) ||
      (hasEmptyReply(messages) && "Assistant message must have either content or tool_calls, but not none.") ||
      (callsIn(messages).some(({ id }) => !/^[a-zA-Z0-9]{9}$/.test(id)) &&
        "A tool call id must be 9 letters and digits.")
    );
  },
};

export const cerebras: Dialect = {
  error: ({ message, code }) => ({ message, type: "invalid_request_error", param: "messages", code }),
  reasoning: (text) => [{ reasoning: text }],
  faultIn: ({ messages }) => unknownKeyIn(messages, `${messageKeys} reasoning`),
};

const detail = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };

export const openRouter: Dialect = {
  reasoning: (whole) => [
    ...halvesOf(whole).map((text) => ({ reasoning: text, reasoning_details: [{ ...detail, text, signature: "" }] })),
    { reasoning_details: [{ ...detail, signature: `signed ${whole}` }] },
  ],
  faultIn({ messages }) {
    const details: Sent[] = messages.flatMap(({ reasoning_details = [] }) => reasoning_details);
    const isBroken = details.some(({ text, signature }) => signature !== `signed ${text}`);
    return isBroken && "messages.1.content.0: Invalid `signature` in `thinking` block";
  },
};

export const gemini: Dialect = {
  error: ({ status, message }) => [{ error: { code: status, message, status: "INVALID_ARGUMENT" } }],
  reasoning: () => [],
  firstCallExtra: { google: { thought_signature: "signed" } },
  faultIn(request) {
    const turns: Sent[] = request.messages.filter(({ role }: Sent) => role !== "system");
    const isUnsigned = ({ tool_calls }: Sent) => tool_calls && !tool_calls[0].extra_content?.google.thought_signature;
    return (
      unknownKeyIn([request], "model messages stream stream_options tools max_tokens temperature top_p") ||
      (turns[0]?.tool_calls && "A function call turn must come after a user turn or a function response turn.") ||
      (hasEmptyReply(turns) && "contents.parts must not be empty.") ||
      (turns.some(isUnsigned) && "Function call is missing a thought_signature in functionCall parts.")
    );
  },
};
