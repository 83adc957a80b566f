import type { Attributes } from "@opentelemetry/api";
import type { NewEvent } from "@/lib/core/events/types";

/** What an event says about the span that it is added in. */
export function spanAttributesOf({ type, data }: NewEvent): Attributes {
  switch (type) {
    case "call.refused":
      return { "error.type": data.refuser };
    case "call.finished":
      return data.ending === "succeeded" ? {} : { "error.type": data.ending };
    case "action.finished":
      return data.failure ? { "error.type": "failed" } : {};
    case "turn.ended":
      return { "sluice.status": data.status, "error.type": data.error?.code };
    case "run.ended":
      return { "sluice.status": data.status, "error.type": data.status === "failed" ? "failed" : undefined };
    default:
      return {};
  }
}
