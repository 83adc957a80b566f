import type { JsonObject } from "@/lib/core/json";
import type { AuditRow } from "./entry";

export interface Attempt {
  at: string;
  status: "queued" | "succeeded" | "failed";
  error?: string;
}

export interface FailedAction extends AuditRow {
  /** The call's rendered arguments, cut short if large. Null for a step that made no call. */
  params: JsonObject | null;
  /** The retries that people have requested, oldest first. */
  retries: Attempt[];
  /** Why it can't be retried now, if it can't. */
  obstacle?: string;
}
