import { isObject, valueAt } from "@/lib/core/json";
import { hmacOf, type InboundRequest, type Receiver, readBody, timingSafeEquals } from "@/lib/modules/channels/inbound";

const deliveryHeaders = ["idempotency-key", "webhook-id", "x-github-delivery", "x-delivery-id"];

export const receiver: Receiver = {
  isGenuine({ headers, body }, { check, secret }) {
    const proof = headers.get(check.header) ?? "";
    if (check.name === "api_key") return timingSafeEquals(proof, secret);
    return timingSafeEquals(proof.toLowerCase().replace(/^sha256=/, ""), hmacOf(secret, "", body));
  },

  read(request, { providerName }) {
    const { text, payload } = readBody(request);
    const said = [valueAt(payload, ["message"]), valueAt(payload, ["text"])].find((each) => typeof each === "string");
    const id = deliveryIdOf(request, { text, payload });
    return { type: "event", id, source: providerName, message: said?.trim() ? said : text.trim() || "{}", payload };
  },
};

/** An id that is the same for each redelivery of an event, if the request has one. */
export function deliveryIdOf({ headers }: InboundRequest, { text, payload }: ReturnType<typeof readBody>) {
  // A payload's `id` may be that of an order that changes twice, so only the very same body counts as a repeat.
  const hasId = isObject(payload) && ("id" in payload || "event_id" in payload);
  return deliveryHeaders.map((name) => headers.get(name)).find(Boolean) ?? (hasId ? text : undefined);
}
