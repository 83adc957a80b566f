import type { Brain } from "@/lib/core/spec/brain";
import type { Endpoint } from "./endpoint";

/** From gpt-5.6 on, OpenAI's models refuse tools on chat completions. Its pro and codex models never ran there. */
const needsResponses = /^gpt-(5\.([6-9]|\d\d)|[6-9])|^(gpt-5|o\d).*-(pro|codex)\b|^codex-/i;

/** Perplexity's names for its models on chat completions, which it has closed. */
export const sonarModel = /^sonar/i;

/** The API that a brain's requests go to first. */
export function chooseProtocol(
  { backend, config }: Brain,
  address: Pick<Endpoint, "provider" | "model" | "baseUrl">,
): Pick<Endpoint, "protocol" | "mayChangeProtocol"> {
  const { provider, model } = address;
  if (config.api) return { protocol: config.api, mayChangeProtocol: false };
  if ((backend ?? provider) === "anthropic") return { protocol: "anthropic", mayChangeProtocol: false };

  const usesResponses =
    provider === "perplexity"
      ? !sonarModel.test(model)
      : (provider === "openai" || isOpenAi(address) || isAzure(address)) && needsResponses.test(model);
  return { protocol: usesResponses ? "responses" : "chat", mayChangeProtocol: true };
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
