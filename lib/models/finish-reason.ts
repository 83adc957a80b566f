import type { Endpoint } from "./endpoint";
import { ProviderError, providerName, quote, refusalAdvice } from "./provider-error";

const lengthLimit = /^(length|model_length|max_tokens|max_output_tokens|model_context_window_exceeded)$/i;
const refused = /^(refusal|content_filter|safety|sensitive|recitation|prohibited_content|blocklist)/i;
const providerFault =
  /^(insufficient_system_resource|error$|network_error|function_call_filter|malformed_function_call)/i;

/**
 * Reads why a reply stopped, as any protocol reports it, and throws unless the reply can be used. `reason` is undefined
 * when the stream ended without giving one. `explanation` is the model's own, if it refused.
 */
export function checkFinishReason(
  endpoint: Endpoint,
  reason: string | undefined,
  explanation?: string | null,
): { cutOff: boolean } {
  const name = providerName(endpoint);
  if (reason === undefined) {
    const message =
      `${name} ended its reply with no finish reason, so the reply may be incomplete and was not used. ` +
      "Try again. If it keeps happening, check the server and any proxy in front of it.";
    throw new ProviderError("internal", message, { temporary: true });
  }
  if (refused.test(reason)) {
    const why = explanation ? `: ${quote(explanation, endpoint)}` : ".";
    throw new ProviderError("refusal", `${name} declined to answer (${reason})${why} ${refusalAdvice}`);
  }
  if (providerFault.test(reason)) {
    throw new ProviderError("internal", `${name} could not finish the reply (${reason}). Wait a little and try again.`);
  }
  return { cutOff: lengthLimit.test(reason) };
}
