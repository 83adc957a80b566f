import { LRUCache } from "lru-cache";
import { shared } from "@/lib/host/shared";
import { sendAnthropic } from "./anthropic/reply";
import { sendChatCompletion } from "./chat-completions/reply";
import type { Endpoint } from "./endpoint";
import type { Protocol } from "./protocol";
import { type ProviderError, toProviderError } from "./provider-error";
import { sendResponses } from "./responses/reply";

const protocols = { chat: sendChatCompletion, responses: sendResponses, anthropic: sendAnthropic };

/** The protocol that worked, for each model whose server refused the one that was chosen from its name. */
const learned = shared("models.protocols", () => new LRUCache<string, Endpoint["protocol"]>({ max: 1000 }));

/**
 * Sends a request on the endpoint's protocol. A name doesn't always tell which of OpenAI's two APIs a model needs: an
 * Azure deployment can have any name, and a gateway may have only one API. So where the file names none, and the server
 * answers that this is the wrong one, the request goes to the other.
 */
export const sendRequest: Protocol = async (endpoint, request, onActivity) => {
  if (!endpoint.mayChangeProtocol) return protocols[endpoint.protocol](endpoint, request, onActivity);

  const key = `${endpoint.baseUrl} ${endpoint.model}`;
  const first = learned.get(key) ?? endpoint.protocol;
  try {
    return await protocols[first](endpoint, request, onActivity);
  } catch (thrown) {
    if (!isWrongProtocol(first, toProviderError(thrown, endpoint))) throw thrown;
    const other = first === "chat" ? "responses" : "chat";
    const reply = await protocols[other](endpoint, request, onActivity);
    learned.set(key, other);
    return reply;
  }
};

function isWrongProtocol(protocol: Endpoint["protocol"], { details: { status, body = "" } }: ProviderError): boolean {
  if (status === undefined) return false;
  if (protocol === "responses") return status === 404 || status === 405 || status === 501;
  return /v1\/responses|Responses API|chatCompletion operation does not work/i.test(body);
}
