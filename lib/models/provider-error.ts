import { z } from "zod";
import { findProvider } from "@/lib/core/catalog/providers";
import { messageOf } from "@/lib/core/errors";
import type { ModelErrorCode } from "@/lib/core/events/model";
import { isObject } from "@/lib/core/json";
import { retryAfterMs } from "@/lib/core/retry-after";
import { excerpt } from "@/lib/core/text";
import type { Endpoint } from "./endpoint";
import type { ModelFailure } from "./model";

interface Details {
  /** The same request may succeed if it is sent again. */
  temporary?: boolean;
  /** How long the provider asked Sluice to wait. */
  retryAfterMs?: number;
  status?: number;
  /** The provider's whole answer. It may hold the key, so it is only matched and never shown. */
  body?: string;
}

/** Why one request to a model failed. Its message is written for the user, and never holds the key. */
export class ProviderError extends Error {
  constructor(
    readonly code: ModelErrorCode,
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }

  get failure(): ModelFailure {
    return { code: this.code, message: this.message };
  }
}

/** What both official clients throw. `error` is the answer's body. A lost connection has none of these. */
const clientError = z.object({
  status: z.number().optional(),
  headers: z.custom<Headers>().optional(),
  error: z.unknown().optional(),
});

const outOfCredit = /insufficient[ _](balance|quota|funds)|\bcredits?\b/i;
const tooLong =
  /context[ _](length|window|size|limit)|(prompt|input) (is )?too long|maximum (prompt|model) length|input token count|reduce the length of the messages/i;
const filtered = /"code":"(content_filter|content_policy_violation|invalid_prompt)"/;
const badKey = /(invalid|incorrect|valid) api.key|api key not valid/i;
const noTools =
  /not support (tool|function)|support tool use|tool.{0,40}(not supported|not enabled|requires --enable)/i;

/** Classifies whatever a request threw. */
export function toProviderError(thrown: unknown, endpoint: Endpoint): ProviderError {
  if (thrown instanceof ProviderError) return thrown;
  const { status, headers, error } = clientError.safeParse(thrown).data ?? {};
  if (status === undefined && error === undefined) return connectionError(endpoint, rootCauseOf(thrown));
  return answeredError(endpoint, error ?? messageOf(thrown), status, headers);
}

/** An error that the provider sent. One that came in the middle of a stream has no status. */
export function answeredError(endpoint: Endpoint, answer: unknown, status?: number, headers?: Headers): ProviderError {
  const body = JSON.stringify(answer);
  const code = codeOf(status, body);
  const isServerFault = status === undefined || status === 409 || status >= 500;
  const temporary = code === "rate_limit" || code === "timeout" || (code === "internal" && isServerFault);
  const said = `${providerName(endpoint)} answered${status ? ` ${status}` : ""}: ${quote(messageIn(answer) ?? body, endpoint)}`;
  const exactWaitMs = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  return new ProviderError(code, `${said} ${temporary ? "Wait a little and try again." : adviceOn(code, body)}`, {
    temporary,
    retryAfterMs: exactWaitMs >= 0 ? exactWaitMs : retryAfterMs(headers?.get("retry-after")),
    status,
    body,
  });
}

function connectionError(endpoint: Endpoint, cause: string): ProviderError {
  const message =
    `The connection to ${providerName(endpoint)} at ${new URL(endpoint.baseUrl).host} failed ` +
    `(${withoutKey(cause, endpoint)}). Check that the server is running and that the base URL is right, then try again.`;
  return new ProviderError("network", message, { temporary: true });
}

function codeOf(status: number | undefined, body: string): ModelErrorCode {
  if (status === 401) return "auth";
  if (status === 408 || status === 504) return "timeout";
  if (status !== undefined && status >= 500) return tooLong.test(body) ? "context_overflow" : "internal";
  if (status === 402 || outOfCredit.test(body)) return "billing";
  if (status === 429 || (status === undefined && /rate_limit/.test(body))) return "rate_limit";
  if (status === 413 || tooLong.test(body)) return "context_overflow";
  if (filtered.test(body)) return "refusal";
  return status === 403 || badKey.test(body) ? "auth" : "internal";
}

export const refusalAdvice = "Reword the request, or use another model.";

function adviceOn(code: ModelErrorCode, body: string): string {
  if (code === "auth") return "Check the API key under Settings, or the app's api_key.";
  if (code === "billing") return "Add credit to that account, or use another model.";
  if (code === "context_overflow") return "Start a new chat, send less at once, or use a model with a larger window.";
  if (code === "refusal") return refusalAdvice;
  if (body.includes("v1/responses")) return "Set `config.api` to `responses` in the app's brain.";
  if (noTools.test(body)) return "This model can't call tools. Choose one that can.";
  return "Check the model's name, its base URL and its settings.";
}

/** OpenAI and Anthropic send `{error: {message}}`, Gemini a list of those, Mistral and Cerebras `{message}` or `{detail}`. */
function messageIn(body: unknown): string | undefined {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return messageIn(body[0]);
  return isObject(body) ? messageIn(body.message ?? body.error ?? body.detail) : undefined;
}

function rootCauseOf(thrown: unknown): string {
  const inner = thrown instanceof AggregateError ? thrown.errors[0] : thrown instanceof Error && thrown.cause;
  return inner ? rootCauseOf(inner) : messageOf(thrown);
}

/** A provider's own words, shortened and in quotation marks. */
export function quote(text: string, endpoint: Endpoint): string {
  return `"${withoutKey(text, endpoint)}"`;
}

/** Removes the key from a text and shortens it, since some providers quote a key that they reject. */
function withoutKey(text: string, { apiKey }: Endpoint): string {
  return excerpt(apiKey && apiKey !== "ollama" ? text.replaceAll(apiKey, "[key]") : text, 500).trim();
}

export function providerName({ provider }: Endpoint): string {
  return findProvider(provider)?.name ?? provider;
}
