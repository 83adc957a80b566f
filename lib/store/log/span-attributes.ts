import type { Attributes } from "@opentelemetry/api";
import type { NewEvent } from "@/lib/core/events/types";

/** What an event says about the span that it is added in, in OpenTelemetry's names for generative AI. */
export function spanAttributesOf({ type, data }: NewEvent): Attributes {
  switch (type) {
    case "model.replied":
      return {
        "gen_ai.response.model": data.model,
        "gen_ai.usage.input_tokens": data.usage?.input,
        "gen_ai.usage.output_tokens": data.usage?.output,
      };
    case "model.failed":
      return data.next === "fail" ? { "error.type": data.error.code } : {};
    case "call.refused":
      return { "error.type": data.refuser };
    case "call.finished":
      return data.ending === "succeeded" ? {} : { "error.type": data.ending };
    case "action.finished":
      return data.failure ? { "error.type": "failed" } : {};
    case "turn.ended":
      return { "sluice.status": data.status, "error.type": data.error?.code };
    default:
      return {};
  }
}
