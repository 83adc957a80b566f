import type { Brain } from "@/lib/core/spec/brain";
import type { Endpoint } from "./endpoint";

/** From gpt-5.6 on, OpenAI's models refuse tools on chat completions. */
const toolsNeedResponses = /^gpt-(5\.([6-9]|\d\d)|[6-9])/i;

/** OpenAI's pro and codex models never ran on chat completions. */
const onlyOnResponses = /^(gpt-[5-9]|o\d).*-(pro|codex)\b|^codex-/i;

/** Perplexity's names for its models on chat completions, which it has closed. */
export const sonarModel = /^sonar/i;

/** The API that a brain's requests go to, unless its model turns out to need another. */
export function chooseProtocol(
  { backend, config }: Brain,
  { provider, model }: Pick<Endpoint, "provider" | "model">,
): Pick<Endpoint, "protocol" | "mayChangeProtocol"> {
  if (config.api) return { protocol: config.api, mayChangeProtocol: false };
  if ((backend ?? provider) === "anthropic") return { protocol: "anthropic", mayChangeProtocol: false };
  const usesResponses = provider === "perplexity" && !sonarModel.test(model);
  return { protocol: usesResponses ? "responses" : "chat", mayChangeProtocol: true };
}

/** Whether OpenAI itself would refuse this request on chat completions. */
export function needsResponses(model: string, hasTools: boolean): boolean {
  return onlyOnResponses.test(model) || (hasTools && toolsNeedResponses.test(model));
}

/**
 * The API to try first. Servers other than OpenAI and Azure may accept on chat completions what those two refuse, so
 * they are tried there first, and an app that works there doesn't change API.
 */
export function firstProtocol(endpoint: Endpoint, hasTools: boolean): Endpoint["protocol"] {
  const followsOpenAi = endpoint.mayChangeProtocol && (isOpenAi(endpoint) || isAzure(endpoint));
  return followsOpenAi && needsResponses(endpoint.model, hasTools) ? "responses" : endpoint.protocol;
}

export function isOpenAi({ baseUrl }: Pick<Endpoint, "baseUrl">): boolean {
  return new URL(baseUrl).hostname === "api.openai.com";
}

export function isAzure({ provider, baseUrl }: Pick<Endpoint, "provider" | "baseUrl">): boolean {
  const azureHost = /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/;
  return /^azure([-_]?openai)?$/.test(provider) || azureHost.test(new URL(baseUrl).hostname);
}

/** OpenAI's reasoning models refuse `max_tokens`, `temperature` and `top_p`. */
export function isOpenAiReasoningModel(model: string): boolean {
  return /^(o\d|codex-|gpt-[5-9](?!.*chat))/i.test(model);
}
