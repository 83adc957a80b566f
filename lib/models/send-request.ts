import { LRUCache } from "lru-cache";
import { shared } from "@/lib/host/shared";
import { sendAnthropic } from "./anthropic/reply";
import { sendChatCompletion } from "./chat-completions/reply";
import { firstProtocol, needsResponses } from "./choose-protocol";
import type { Endpoint } from "./endpoint";
import type { Protocol } from "./protocol";
import { type ProviderError, toProviderError } from "./provider-error";
import { sendResponses } from "./responses/reply";

const protocols = { chat: sendChatCompletion, responses: sendResponses, anthropic: sendAnthropic };

/** The protocol that worked where a server refused the first one tried, by address, model and use of tools. */
const learned = shared("models.protocols", () => new LRUCache<string, Endpoint["protocol"]>({ max: 1000 }));

/**
 * Sends a request on the endpoint's protocol. A name doesn't always tell which of OpenAI's two APIs a model needs: an
 * Azure deployment can have any name, and a gateway may have only one API. So where the file names none, and the server
 * answers that this is the wrong one, the request goes to the other.
 */
export const sendRequest: Protocol = async (endpoint, request, onActivity) => {
  if (!endpoint.mayChangeProtocol) return protocols[endpoint.protocol](endpoint, request, onActivity);

  const hasTools = request.tools.length > 0;
  const key = `${endpoint.baseUrl} ${endpoint.model} ${hasTools}`;
  const first = learned.get(key) ?? firstProtocol(endpoint, hasTools);
  try {
    return await protocols[first](endpoint, request, onActivity);
  } catch (thrown) {
    const error = toProviderError(thrown, endpoint);
    const isWrongProtocol =
      first === "responses" ? lacksRoute(error) : refusesChat(error, needsResponses(endpoint.model, hasTools));
    if (!isWrongProtocol) throw thrown;

    const other = first === "chat" ? "responses" : "chat";
    const reply = await protocols[other](endpoint, request, onActivity).catch((second) => {
      // If the server doesn't have the other API, its first answer is the one that says what is wrong.
      throw lacksRoute(toProviderError(second, endpoint)) ? thrown : second;
    });
    learned.set(key, other);
    return reply;
  }
};

function lacksRoute({ details: { status } }: ProviderError): boolean {
  return status === 404 || status === 405 || status === 501;
}

/**
 * Whether the server says that this model can't use chat completions. If that is `expected` from the model's name, a
 * missing route or a 400 about tools counts too.
 */
function refusesChat(error: ProviderError, expected: boolean): boolean {
  const { status, body = "" } = error.details;
  if (status === undefined) return false;
  if (/v1\/responses|Responses API|chatCompletion operation does not work/i.test(body)) return true;
  return (
    expected && (lacksRoute(error) || (error.code === "internal" && status === 400 && /tool|function/i.test(body)))
  );
}
