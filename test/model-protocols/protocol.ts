/** What a scripted model says, in no protocol's format. */
export interface Answer {
  text?: string;
  /** The text, in the pieces in which it streams. */
  chunks?: string[];
  reasoning?: string;
  /** `id: null` sends no id, and `index` overrides the call's place in the stream. */
  calls?: { name: string; args?: object | string; id?: string | null; index?: number; extra?: object }[];
  usage?: { input: number; output: number } | null;
  /** The wait before each piece of text, or before the calls where there is none. */
  delayMs?: number;
  /** The reply ran into `max_tokens`. */
  cutOff?: boolean;
  /** The finish reason, in the protocol's own word. Null sends none. */
  finish?: string | null;
  /** After the pieces, the stream goes quiet, loses its connection, or ends as if complete. */
  breaks?: "stall" | "drop" | "end";
}

export type Refusal = { status: number; message: string; code?: string; headers?: Record<string, string> };

/** A request's body, with its `headers` and `path`, or any part of that body. */
// biome-ignore lint/suspicious/noExplicitAny: tests read whatever a client sent.
export type Sent = Record<string, any>;

export interface Exchange {
  request: Sent;
  /** Counts the server's requests from 1. */
  serial: number;
  send(data: object | string, event?: string): void;
  pause(): Promise<void>;
}

/** One API, as a scripted server speaks it. */
export interface Protocol {
  /** Why the real server would answer this request with 400, if it would. */
  faultIn(request: Sent): string | false | undefined;
  error(refusal: Refusal): object;
  stream(answer: Answer, exchange: Exchange): Promise<void>;
  /** The answer as one JSON document, for a server that doesn't stream. */
  whole(answer: Answer, exchange: Exchange): object;
}

export const defaultUsage = { input: 10, output: 5 };
export const piecesOf = (answer: Answer) => answer.chunks ?? (answer.text ? [answer.text] : []);
export const argumentsOf = (args: object | string = {}) => (typeof args === "string" ? args : JSON.stringify(args));
export const halvesOf = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** Names the first key of any of `objects` that is not among the space-separated `known` ones. */
export function unknownKeyIn(objects: Sent[], known: string): string | undefined {
  const allowed = new Set([...known.split(" "), "headers", "path"]);
  const key = objects.flatMap(Object.keys).find((key) => !allowed.has(key));
  return key && `Unknown parameter: '${key}'.`;
}
