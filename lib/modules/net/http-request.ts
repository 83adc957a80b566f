import querystring from "node:querystring";
import { Agent, type FormData, fetch, Headers, type Response } from "undici";
import { isSluiceError, messageOf, SluiceError } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { readLimited } from "@/lib/host/read-limited";
import { untilAborted } from "@/lib/modules/until-aborted";
import { guardedAddresses, type HostPolicy } from "./address-guard";

type HeaderMap = Record<string, string | number | boolean>;

export interface HttpRequest {
  url: string;
  method: string;
  /** A later map overrides an earlier one, in any letter case. */
  headers: HeaderMap[];
  body?: string | FormData;
  hostPolicy: HostPolicy;
  signal: AbortSignal;
  /** Whether to follow redirects. If not, the redirect itself is returned. */
  follow?: boolean;
  maxBytes?: number;
}

export interface HttpResponse {
  url: string;
  status: number;
  ok: boolean;
  headers: Record<string, string>;
  bytes: Buffer;
}

/** The only headers that are kept on a redirect to another site, since any other may hold a secret. */
const portableHeaders = ["accept", "content-type", "user-agent", "idempotency-key"];

/** One HTTP request, with the address guard before each hop. A connection that fails is `unavailable`. */
export async function sendHttp(outgoing: HttpRequest): Promise<HttpResponse> {
  let url = webAddress(outgoing.url);
  let { method, body } = outgoing;
  let headers = headersOf([{ "user-agent": "Sluice" }, signInOf(url), ...outgoing.headers]);

  for (let hops = 0; hops <= limits.redirects; hops++) {
    const answer = await hop(url, { method, headers, body }, outgoing);
    const { status, headers: given } = answer;
    if (!outgoing.follow || !given.location || ![301, 302, 303, 307, 308].includes(status)) return answer;

    const next = webAddress(given.location, url);
    if (next.origin !== url.origin)
      headers = new Headers([...headers].filter(([name]) => portableHeaders.includes(name)));
    if (status === 303 ? method !== "HEAD" : status < 303 && method === "POST") [method, body] = ["GET", undefined];
    url = next;
  }
  throw new SluiceError("failed", `${url.host} redirected more than ${limits.redirects} times.`);
}

/** Gives `work` a signal that also fires after `seconds`, and then fails with the name of what was slow. */
export async function withTimeout<Result>(
  { seconds, signal, of }: { seconds: number; signal: AbortSignal; of: string },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const timeout = new AbortController();
  const failure = new SluiceError("unavailable", `${of} did not answer within its timeout of ${seconds} s.`);
  const timer = setTimeout(() => timeout.abort(failure), seconds * 1000);
  return work(AbortSignal.any([signal, timeout.signal])).finally(() => clearTimeout(timer));
}

/** The code to fail with after this status: `unavailable` where another try may work. */
export function failureCodeOf(status: number): "unavailable" | "failed" {
  return status === 408 || status === 429 || status >= 500 ? "unavailable" : "failed";
}

/** A response's body as text, in the encoding that it declares. */
export function bodyText({ bytes, headers }: HttpResponse): string {
  const type = headers["content-type"] ?? "";
  // A page may name its encoding only in a <meta> tag near its start.
  const declarations = /html/i.test(type) ? `${type} ${bytes.toString("latin1", 0, 1024)}` : type;
  const [, charset = "utf-8"] = /charset=["']?([\w-]+)/i.exec(declarations) ?? [];
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}

export function basicAuth(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

async function hop(
  url: URL,
  init: Pick<HttpRequest, "method" | "body"> & { headers: Headers },
  { hostPolicy, signal, maxBytes = limits.responseBytes }: HttpRequest,
): Promise<HttpResponse> {
  const address = url.origin + url.pathname + url.search;
  let dispatcher: Agent | undefined;
  try {
    const addresses = await untilAborted(guardedAddresses(url, hostPolicy), signal);
    dispatcher = new Agent({
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: { autoSelectFamily: true, lookup: (_name, _options, found) => found(null, addresses) },
    });
    const response = await fetch(address, { ...init, signal, dispatcher, redirect: "manual" });
    const { status, ok, headers } = response;
    return { url: address, status, ok, headers: Object.fromEntries(headers), bytes: await read(response, maxBytes) };
  } catch (error) {
    signal.throwIfAborted();
    if (isSluiceError(error)) throw error;
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new SluiceError("unavailable", `The request to ${url.host} failed: ${messageOf(cause) || cause.code}`);
  } finally {
    await dispatcher?.destroy();
  }
}

/** Reads the body, with the limit applied to its decompressed size. */
function read({ body }: Response, maxBytes: number): Promise<Buffer> {
  const message = `The response is over the limit of ${formatBytes(maxBytes)}.`;
  return readLimited(body, maxBytes, () => new SluiceError("too_large", message));
}

function webAddress(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new SluiceError("invalid", `"${excerpt(text, 2000)}" is not an address that starts with http:// or https://.`);
}

function signInOf({ username, password }: URL): HeaderMap {
  return username ? { authorization: basicAuth(querystring.unescape(username), querystring.unescape(password)) } : {};
}

/** A line break in a value becomes a space, and other text goes as UTF-8. */
function headersOf(maps: HeaderMap[]): Headers {
  const headers = new Headers();
  for (const [name, value] of maps.flatMap((map) => Object.entries(map))) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name))
      throw new SluiceError("invalid", `"${excerpt(name)}" can't name a header.`);
    headers.set(name, Buffer.from(String(value).replace(/\p{Cc}+/gu, " ")).toString("latin1"));
  }
  return headers;
}
