import { Agent, request } from "undici";

/** Sluice times a silent model itself. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * A `fetch` for the official clients that leaves a successful body as a Node stream, so that body can only be iterated:
 * `text()` and `json()` don't work on it. It is here because a request with Node's `fetch` takes about twice as long, as
 * `npm run bench -- model-request` measures. It follows no redirect, since that would carry the key to another address.
 */
export async function leanFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { method, signal } = init;
  const sent = { dispatcher, method, signal, headers: init.headers as Headers, body: init.body as string };
  const { statusCode: status, headers: received, body } = await request(String(url), sent);
  const headers = Object.entries(received).map(([name, value]): [string, string] => [name, String(value)]);
  if (status === 200) return Object.defineProperty(new Response(null, { headers }), "body", { value: body });
  return new Response((await body.text()) || null, { status, headers });
}
