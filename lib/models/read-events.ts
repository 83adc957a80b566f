import { createParser } from "eventsource-parser";
import { isObject, type Json, parseJson } from "@/lib/core/json";
import type { Endpoint } from "./endpoint";
import { answeredError, ProviderError, providerName, quote } from "./provider-error";

interface Handlers<Event, Whole> {
  /** Called whenever bytes arrive, including pings and keep-alive comments. */
  onActivity(): void;
  onEvent(event: Event): void;
  /** Turns the answer of a server that doesn't stream into the events that a stream would have had. */
  eventsOfWhole(answer: Whole): Event[] | undefined;
}

/**
 * Reads a model's answer, whether it is a stream of server-sent events or one JSON document. `sawEnd` says whether the
 * server marked its end. The official clients' own readers hide pings and that mark, and find nothing in a document.
 */
export async function readEvents<Event, Whole>(
  response: Response,
  endpoint: Endpoint,
  { onActivity, onEvent, eventsOfWhole }: Handlers<Event, Whole>,
): Promise<{ sawEnd: boolean }> {
  let isStream = false;
  let sawEnd = false;
  const parser = createParser({
    onEvent({ data }) {
      isStream = true;
      sawEnd ||= data.startsWith("[DONE]");
      if (!sawEnd && data.trim()) onEvent(parse(data, endpoint) as Event);
    },
  });

  const decoder = new TextDecoder();
  let document = "";
  for await (const bytes of response.body ?? []) {
    onActivity();
    const text = decoder.decode(bytes, { stream: true });
    parser.feed(text);
    if (!isStream) document += text;
  }
  // Some servers leave out the blank line that ends the last event.
  parser.feed("\n\n");
  const isEmptyStream = /^\s*(:|$)/.test(document);
  if (isStream || isEmptyStream) return { sawEnd };

  const events = eventsOfWhole(parse(document, endpoint) as Whole);
  if (!events) throw notAReply(document, endpoint);
  for (const event of events) onEvent(event);
  return { sawEnd: true };
}

/** Throws if the text is an error, which providers also send under status 200. */
function parse(text: string, endpoint: Endpoint): Json {
  const value = parseJson(text);
  const first = Array.isArray(value) ? value[0] : value;
  if (!isObject(first)) throw notAReply(text, endpoint);
  if (first.error || first.type === "error" || first.object === "error") throw answeredError(endpoint, first);
  return first;
}

function notAReply(text: string, endpoint: Endpoint): ProviderError {
  const message =
    `${providerName(endpoint)} answered with something that is not a model's reply: ${quote(text, endpoint)} ` +
    "Check the base URL, which usually ends in /v1.";
  // An event that breaks off is more likely a cut stream than a wrong address.
  const isCutOff = text.startsWith("{") && parseJson(text) === undefined;
  return new ProviderError("internal", message, { temporary: isCutOff });
}
