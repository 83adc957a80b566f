import type { NewEvent } from "@/lib/core/events/types";
import { metrics } from "./counts";

/** Counts events that have just been stored in the metrics. `app` is empty for a pipeline that runs in no app. */
export function countEvents(events: NewEvent[], app = ""): void {
  for (const { type, data } of events) {
    switch (type) {
      case "call.started":
        metrics().decisions.inc({ app, decision: "allowed" });
        break;
      case "call.refused":
        metrics().decisions.inc({ app, decision: "refused", refuser: data.refuser });
        break;
      case "approval.requested":
        metrics().decisions.inc({ app, decision: "asked" });
        break;
      case "client.answered":
        if (data.ask !== undefined) metrics().decisions.inc({ app, decision: "asked" });
        break;
      case "action.finished":
        // A step that has queued a message is counted when the delivery ends.
        if (!data.deliveryId) metrics().hookActions.inc({ app, outcome: data.failure ? "failed" : "succeeded" });
        break;
      case "delivery.ended":
        metrics().hookActions.inc({ app, outcome: data.error ? "failed" : "succeeded" });
        break;
      case "turn.ended":
        metrics().turns.inc({ app, outcome: data.status === "completed" ? "succeeded" : data.status });
        break;
      case "run.ended":
        metrics().runs.inc({ outcome: data.status });
    }
  }
}
