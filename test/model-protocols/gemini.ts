import { type Answer, defaultUsage, type Protocol, piecesOf } from "./protocol";

function responseOf(answer: Answer) {
  const { input, output } = answer.usage ?? defaultUsage;
  const parts = [
    ...piecesOf(answer).map((text) => ({ text })),
    ...(answer.calls ?? []).map(({ name, args = {} }) => ({ functionCall: { name, args } })),
  ];
  return {
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
}

/** Google's own API, as far as Gemini CLI needs it. Sluice reaches Google's models through chat completions. */
export const gemini: Protocol = {
  faultIn: ({ contents }) => !contents?.length && "contents is not specified",
  error: ({ status, message }) => ({ error: { code: status, message } }),
  whole: responseOf,
  stream: async (answer, { send }) => send(responseOf(answer)),
};
