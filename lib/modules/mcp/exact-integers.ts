import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { markedInteger, markInJson, unmarkInJson } from "@/lib/core/big-integers";

// The SDK reads and writes JSON itself, and would round a big integer, so one passes through it as a marked string.

/** A `fetch` for the SDK's HTTP transports, which marks the big integers of an answer and unmarks a request's. */
export const fetchWithMarks: FetchLike = async (url, init) => {
  const response = await fetch(url, typeof init?.body === "string" ? { ...init, body: unmarkInJson(init.body) } : init);
  if (!response.ok || !response.body) return response;
  if (!response.headers.get("content-type")?.includes("text/event-stream")) {
    return new Response(markInJson(await response.text()), response);
  }
  const marked = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(markingDataLines());
  return new Response(marked.pipeThrough(new TextEncoderStream()), response);
};

function markingDataLines(): TransformStream<string, string> {
  let unfinished = "";
  return new TransformStream({
    transform(chunk, stream) {
      const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
      if (end > 0) {
        stream.enqueue((unfinished + chunk.slice(0, end)).replace(/(?<=(?:^|[\r\n])data:)[^\r\n]*/g, markInJson));
        unfinished = "";
      }
      unfinished += chunk.slice(end);
    },
  });
}

/**
 * Turns the marked strings of a message that has arrived back into numbers, in place. Only a tool's structured result
 * gets a `bigint`: a bound in a schema, for one, has to stay a number that the SDK and a model's provider can read.
 */
export function restoreIntegers(message: JSONRPCMessage): void {
  restore(message, false);
}

function restore(holder: Record<string, unknown>, isExact: boolean): void {
  for (const [key, value] of Object.entries(holder)) {
    const integer = markedInteger(value);
    if (integer !== undefined) holder[key] = isExact ? integer : Number(integer);
    else if (typeof value === "object" && value !== null) {
      restore(value as Record<string, unknown>, isExact || key === "structuredContent");
    }
  }
}
