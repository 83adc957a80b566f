import { checkCall, withNotes } from "./check-call.js";
import { type Connection, jsonOf } from "./connection.js";

/** The parts of a tool of the Vercel AI SDK that the client replaces. */
export interface AiSdkTool {
  execute?(input: unknown, options: { toolCallId: string; abortSignal?: AbortSignal }): unknown;
  toModelOutput?(call: { toolCallId: string; input: unknown; output: unknown }): ModelOutput | PromiseLike<ModelOutput>;
}

type ModelOutput = { type: string; value?: unknown };

/** The SDK gives the model the message of any error that a tool throws, so a refusal needs no handling here. */
export function wrapAiSdkTool(connection: Connection, name: string, tool: AiSdkTool): AiSdkTool {
  if (!tool.execute) {
    throw new Error(`${name} has no \`execute\`, so Sluice can't check it. List it beside the wrapped tools.`);
  }
  // Notes go only to the model, so that a tool's output keeps its type.
  const notesByCall = new Map<string, string[]>();

  return {
    ...tool,
    async execute(params, options) {
      const call = { tool: name, params, signal: options.abortSignal };
      const { result, notes } = await checkCall(connection, call, (input) => lastOf(tool.execute?.(input, options)));
      if (notes.length > 0) notesByCall.set(options.toolCallId, notes);
      else notesByCall.delete(options.toolCallId);
      return result;
    },
    async toModelOutput(call) {
      const output = (await tool.toModelOutput?.(call)) ?? defaultOutput(call.output);
      const notes = notesByCall.get(call.toolCallId);
      return notes ? outputWithNotes(output, notes) : output;
    },
  };
}

/** A tool may yield preliminary results. No hook has checked those, so only its last is passed on. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!isAsyncIterable(output)) return output;
  let last: unknown;
  for await (const each of output) last = each;
  return last;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}

function defaultOutput(output: unknown): ModelOutput {
  return { type: typeof output === "string" ? "text" : "json", value: output ?? null };
}

function outputWithNotes({ type, value }: ModelOutput, notes: string[]): ModelOutput {
  if (type === "content" && Array.isArray(value)) {
    return { type, value: [...value, ...notes.map((text) => ({ type: "text", text }))] };
  }
  const text = typeof value === "string" ? value : jsonOf(value);
  return { type: type.startsWith("error") ? "error-text" : "text", value: withNotes(text, notes) };
}
