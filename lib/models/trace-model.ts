import { type Attributes, SpanKind } from "@opentelemetry/api";
import { inSpan, noteInSpan } from "@/lib/host/tracing";
import type { Endpoint } from "./endpoint";
import type { AskModel } from "./model";

/** The providers that OpenTelemetry's conventions spell differently from Sluice. */
const conventionalNames = new Map([
  ["azure", "azure.ai.openai"],
  ["gemini", "gcp.gemini"],
  ["mistral", "mistral_ai"],
  ["xai", "x_ai"],
]);

/** Names a model as OpenTelemetry's conventions for generative AI do. */
export function modelAttributes(provider: string, model: string): Attributes {
  return { "gen_ai.provider.name": conventionalNames.get(provider) ?? provider, "gen_ai.request.model": model };
}

/** The address and the settings of the requests to an endpoint. */
export function endpointAttributes({ baseUrl, max_tokens, temperature, top_p }: Endpoint): Attributes {
  const url = URL.parse(baseUrl);
  return {
    "server.address": url?.hostname,
    "server.port": url ? Number(url.port || (url.protocol === "https:" ? 443 : 80)) : undefined,
    "gen_ai.request.stream": true,
    "gen_ai.request.max_tokens": max_tokens,
    "gen_ai.request.temperature": temperature,
    "gen_ai.request.top_p": top_p,
  };
}

/** Gives each call of `ask`, with its retries, one span. `name` is the model as `provider/model`. */
export function traced(name: string, attributes: Attributes, ask: AskModel): AskModel {
  const spanName = `chat ${attributes["gen_ai.request.model"]}`;
  const atStart = { "gen_ai.operation.name": "chat", ...attributes };
  return (request) => {
    async function askAndNote() {
      const outcome = await ask(request);
      if (outcome.type === "failed") noteInSpan({ "error.type": outcome.error.code });
      if (outcome.type === "replied") {
        noteInSpan({
          "gen_ai.response.model": name,
          "gen_ai.usage.input_tokens": outcome.reply.usage?.input,
          "gen_ai.usage.output_tokens": outcome.reply.usage?.output,
        });
      }
      return outcome;
    }
    return inSpan(spanName, atStart, askAndNote, SpanKind.CLIENT);
  };
}
