import Anthropic from "@anthropic-ai/sdk";
import { LRUCache } from "lru-cache";
import OpenAI from "openai";
import { isAzure } from "./choose-protocol";
import type { Endpoint } from "./endpoint";
import { leanFetch } from "./lean-fetch";

type Address = Pick<Endpoint, "baseUrl" | "apiKey">;

/**
 * Every option is set, since a client reads those that are missing from the environment. Sluice does its own retries.
 */
function optionsFor(baseURL: string, apiKey: string | null) {
  return {
    baseURL,
    apiKey: apiKey ?? "none",
    maxRetries: 0,
    logLevel: "off",
    fetch: leanFetch,
  } as const;
}

/** Both clients add the headers that a variable such as OPENAI_CUSTOM_HEADERS lists, and no option stops them. */
function withoutEnvironmentHeaders<Client extends OpenAI | Anthropic>(client: Client): Client {
  Reflect.get<object, "_options">(client, "_options").defaultHeaders = undefined;
  return client;
}

/** Makes one client for each address and key. */
function cached<Client extends OpenAI | Anthropic>(create: (endpoint: Address) => Client) {
  const clients = new LRUCache<string, Client, Address>({
    max: 100,
    memoMethod: (_key, _stale, { context }) => withoutEnvironmentHeaders(create(context)),
  });
  return (endpoint: Address) => clients.memo(`${endpoint.baseUrl} ${endpoint.apiKey}`, { context: endpoint });
}

/** OpenAI's client keeps only the `error` key of a failed answer. Gemini's, Mistral's and Cerebras's have no such key. */
class OpenAiCompatible extends OpenAI {
  protected override makeStatusError(status: number, body: object, message: string | undefined, headers: Headers) {
    const hasErrorKey = Reflect.has(Object(body), "error");
    return super.makeStatusError(status, hasErrorKey ? body : { error: body }, message, headers);
  }
}

export const openaiClient = cached(
  ({ baseUrl, apiKey }) =>
    new OpenAiCompatible({ ...optionsFor(baseUrl, apiKey), adminAPIKey: null, organization: null, project: null }),
);

/** Azure documents `api-key` as the header for a key. An Entra ID token, which is a JWT, goes only as a bearer token. */
export function azureHeaders(endpoint: Endpoint): Record<string, string> {
  const { apiKey } = endpoint;
  return apiKey && !apiKey.startsWith("eyJ") && isAzure(endpoint) ? { "api-key": apiKey } : {};
}

/** The address without the /v1 that OpenAI-compatible ones end in, and that files therefore often have. */
export function withoutV1(baseUrl: string): string {
  return baseUrl.replace(/\/v1$/, "");
}

export const anthropicClient = cached(({ baseUrl, apiKey }) => new Anthropic(optionsFor(withoutV1(baseUrl), apiKey)));
