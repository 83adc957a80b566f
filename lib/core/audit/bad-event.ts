/** The event at which verification stopped, as it is stored now. It may have been changed in any way, so it is given as text. */
export interface BadEvent {
  type: string;
  at: string;
  /** The name of its chat or run. */
  streamName: string | null;
  /** Its line in the audit log, if it has one. */
  entry: string | null;
  /** Null for a part of someone else's chat that the audit log doesn't show. */
  data: string | null;
}
