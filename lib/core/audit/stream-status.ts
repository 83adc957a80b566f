/** The progress of posting audit entries to `SLUICE_AUDIT_URL`. */
export interface AuditStreamStatus {
  /** `off` if no process has had that setting, and `stopped` if one has, but none that runs now is sending. */
  state: "off" | "sending" | "failing" | "stopped";
  /** How many entries have yet to be accepted, counting no further than `mostCounted`, and the age of the oldest. */
  unsent: number;
  lagSeconds: number;
  /** When the receiver last accepted a batch. */
  sentAt: string | null;
  /** Why the last attempt failed, if it did. */
  error: string | null;
}

export const mostCounted = 10_000;
