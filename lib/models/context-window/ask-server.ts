import { request } from "undici";
import { type Json, type JsonObject, type Path, parseJson, valueAt } from "@/lib/core/json";
import { isAzure, isOpenAi } from "@/lib/models/choose-protocol";
import { withoutV1 } from "@/lib/models/clients";
import type { Endpoint } from "@/lib/models/endpoint";

const timeoutMs = 3000;

/** Where an entry of `GET /models` has the size. */
const listedSizes: Path[] = [
  ["max_model_len"], // vLLM
  ["context_length"], // OpenRouter, Together, Fireworks
  ["context_window"], // Groq
  ["max_context_length"], // Mistral
  ["capabilities", "limits", "max_prompt_tokens"], // GitHub Copilot
];

/** Files often reach Ollama under another provider's name, at its usual port. */
export function isOllama({ provider, baseUrl }: Endpoint): boolean {
  return provider === "ollama" || new URL(baseUrl).port === "11434";
}

/** The size of the model's context window in tokens, if its server has a way to say and answers in time. */
export async function askServerForWindow(endpoint: Endpoint): Promise<number | undefined> {
  const { provider, protocol, model, baseUrl, apiKey } = endpoint;
  const key = apiKey ?? "none";
  const bearer = { authorization: `Bearer ${key}` };
  const root = withoutV1(baseUrl);

  if (isOllama(endpoint)) return askOllama(root, model, bearer);
  if (provider === "lm_studio") {
    const list = await fetchJson(`${root}/api/v0/models`, bearer);
    return sizeAt(entryFor(model, valueAt(list, ["data"])), ["loaded_context_length"]);
  }
  if (protocol === "anthropic") {
    const headers = { "x-api-key": key, "anthropic-version": "2023-06-01" };
    return sizeAt(await fetchJson(`${root}/v1/models/${encodeURIComponent(model)}`, headers), ["max_input_tokens"]);
  }
  if (provider === "gemini" && baseUrl.endsWith("/openai")) {
    const url = baseUrl.replace(/openai$/, `models/${encodeURIComponent(model.replace(/^models\//, ""))}`);
    return sizeAt(await fetchJson(url, { "x-goog-api-key": key }), ["inputTokenLimit"]);
  }
  // Their lists of models have no sizes.
  if (isOpenAi(endpoint) || isAzure(endpoint)) return undefined;

  const list = await fetchJson(`${baseUrl}/models`, bearer);
  const entry = entryFor(model, Array.isArray(list) ? list : valueAt(list, ["data"]));
  return listedSizes.map((path) => sizeAt(entry, path)).find(Boolean);
}

/**
 * Ollama runs a model with a window of its own choosing, usually far below the length that the model was trained for.
 * It says which once the model is loaded. Before that, the only source is a `num_ctx` in the model's own settings.
 */
async function askOllama(root: string, model: string, headers: Record<string, string>): Promise<number | undefined> {
  const running = valueAt(await fetchJson(`${root}/api/ps`, headers), ["models"]);
  const loaded = sizeAt(entryFor(model, running) ?? entryFor(`${model}:latest`, running), ["context_length"]);
  if (loaded) return loaded;

  const shown = await fetchJson(`${root}/api/show`, headers, { model });
  const architecture = valueAt(shown, ["model_info", "general.architecture"]);
  const trained = sizeAt(shown, ["model_info", `${architecture}.context_length`]);
  // A cloud model is never loaded here, and runs with its whole window.
  if (/[:-]cloud$/.test(model)) return trained;
  const configured = Number(/^num_ctx\s+(\d+)/m.exec(String(valueAt(shown, ["parameters"])))?.[1]);
  return configured ? Math.min(configured, trained ?? configured) : undefined;
}

function entryFor(model: string, list: Json | undefined): Json | undefined {
  const hasName = (entry: Json, key: string) => String(valueAt(entry, [key])).toLowerCase() === model.toLowerCase();
  if (!Array.isArray(list)) return undefined;
  return list.find((entry) => hasName(entry, "id")) ?? list.find((entry) => hasName(entry, "name"));
}

function sizeAt(value: Json | undefined, path: Path): number | undefined {
  const size = valueAt(value, path);
  return typeof size === "number" && size > 0 ? size : undefined;
}

/** Returns nothing on any failure: many servers lack these routes, and the request for a reply reports a real fault. */
async function fetchJson(url: string, headers: Record<string, string>, post?: JsonObject): Promise<Json | undefined> {
  try {
    const { statusCode, body } = await request(url, {
      signal: AbortSignal.timeout(timeoutMs),
      headers,
      ...(post && {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body: JSON.stringify(post),
      }),
    });
    const text = await body.text();
    return statusCode === 200 ? parseJson(text) : undefined;
  } catch {
    return undefined;
  }
}
