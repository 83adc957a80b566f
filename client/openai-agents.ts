import { checkCall, withNotes } from "./check-call.js";
import { type Connection, jsonOf } from "./connection.js";
import { CallRefusedError, messageOf, UncheckedCallError } from "./errors.js";

/** The parts of a function tool of the OpenAI Agents SDK that the client reads or replaces. */
export interface OpenAiAgentsTool {
  type: "function";
  name: string;
  invoke(context: unknown, input: string, details?: { signal?: AbortSignal }): Promise<unknown>;
}

/** The SDK catches what a tool throws, and by default returns a text that starts like this in its place. */
const failureText = /^An error occurred while running the tool\b/;

/** In this SDK an error from `invoke` ends the run, so a refusal is returned as the tool's output. */
export function wrapOpenAiAgentsTool(connection: Connection, tool: OpenAiAgentsTool): OpenAiAgentsTool {
  if (tool.type !== "function") {
    throw new Error(`${tool.name} is no function tool, so Sluice can't check it. List it beside the wrapped tools.`);
  }

  return {
    ...tool,
    async invoke(context, input, details) {
      const params = parseArguments(input);
      if (!params) return "This call has not run, because its arguments are not a JSON object.";
      let hasFailed = false;
      try {
        const call = { tool: tool.name, params, signal: details?.signal };
        const { result, notes } = await checkCall(connection, call, async (allowed) => {
          const output = await tool.invoke(context, allowed === params ? input : jsonOf(allowed), details);
          if (typeof output !== "string" || !failureText.test(output)) return output;
          hasFailed = true;
          throw new Error(output);
        });
        return notes.length > 0 ? outputWithNotes(result, notes) : result;
      } catch (error) {
        const isForModel = hasFailed || error instanceof CallRefusedError || error instanceof UncheckedCallError;
        if (isForModel) return messageOf(error);
        throw error;
      }
    },
  };
}

function parseArguments(input: string): object | undefined {
  try {
    const value: unknown = JSON.parse(input);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** An output can be one or more parts, such as an image, which must not be turned into text. */
function outputWithNotes(output: unknown, notes: string[]): unknown {
  const parts = [output].flat();
  if (parts.length > 0 && parts.every(isPart)) return [...parts, ...notes.map((text) => ({ type: "text", text }))];
  return withNotes(typeof output === "string" ? output : jsonOf(output), notes);
}

function isPart(value: unknown): boolean {
  const { type, ...fields } = Object(value);
  return ["text", "image", "file"].includes(type) && type in fields;
}
