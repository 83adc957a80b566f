import type { Notification } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import { optionalText } from "./event-fields";

const kinds = new Map<string, Notification["kind"]>([
  ["permission_prompt", "permission"],
  ["elicitation_dialog", "question"],
  ["idle_prompt", "idle"],
  // Older versions give no type, and notify only when they wait.
  ["", "idle"],
]);

/** Reads a `Notification` event of Claude Code or Copilot CLI. Undefined unless the agent is waiting for its user. */
export function readNotification(body: JsonObject) {
  const kind = kinds.get(optionalText(body.notification_type) ?? "");
  return kind && ({ type: "input", kind, message: optionalText(body.message) ?? "" } as const);
}

/** For previews and dry runs. */
export const sampleNotification: Notification = { kind: "permission", message: "The agent needs your permission." };
