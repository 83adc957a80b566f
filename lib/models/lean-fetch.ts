import { Agent, request } from "undici";
import { unmarkInJson } from "@/lib/core/big-integers";

/** Undici's timeouts are off, because `askEndpoint` has its own. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * A `fetch` for the official clients that leaves a successful body as a Node stream, so that body can only be iterated:
 * `text()` and `json()` don't work on it. It is here because a request with Node's `fetch` takes about twice as long, as
 * `npm run bench -- model-request` measures. It follows no redirect, since that would carry the key to another address.
 */
export async function leanFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { method, signal } = init;
  // The clients write the JSON, so a big integer gets here as a marked string.
  const text = typeof init.body === "string" ? unmarkInJson(init.body) : undefined;
  const sent = { dispatcher, method, signal, headers: init.headers as Headers, body: text };
  const { statusCode: status, headers: received, body } = await request(String(url), sent);
  const headers = Object.entries(received).map(([name, value]): [string, string] => [name, String(value)]);
  if (status === 200) return Object.defineProperty(new Response(null, { headers }), "body", { value: body });
  return new Response((await body.text()) || null, { status, headers });
}
