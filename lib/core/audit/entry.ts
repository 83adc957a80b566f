import type { ClientKind } from "@/lib/core/events/types";

export const entryKinds = {
  call: "Tool call",
  hook: "Hook",
  rule: "Rule",
  approval: "Approval",
  retry: "Retry",
  turn: "Turn",
  step: "Pipeline step",
  run: "Run",
  change: "Change",
  sign_in: "Sign-in",
} as const;

export const outcomes = [
  "succeeded",
  "failed",
  "refused",
  "cancelled",
  "skipped",
  "interrupted",
  "queued",
  "admitted",
  "asked",
  "approved",
  "denied",
  "expired",
  "warned",
  "watched",
] as const;

export type EntryKind = keyof typeof entryKinds;
export type Outcome = (typeof outcomes)[number];

/** The user, the app and the app version that an event belongs to. */
export interface Provenance {
  userId?: string;
  appId?: string;
  appVersion?: number;
}

/** An event's line in the audit log. It is stored beside the event, so that no list has to read a large result. */
export interface Entry extends Provenance {
  kind: EntryKind;
  outcome: Outcome;
  /** The outside agent whose session it is. */
  client?: ClientKind;
  tool?: string;
  hooks?: string[];
  /** The id of the pipeline step that made the call. The entry then represents that step too. */
  step?: string;
  /** The id of a call that an outside agent runs. Its `admitted` entry is listed only until a later one has this id. */
  callId?: string;
  /** What it was about, and what went wrong, in a few words each. */
  text?: string;
  error?: string;
  ms?: number;
  tokens?: number;
  /** For an event that was decided on an agent's machine: its name, and the ISO time by its clock. */
  machine?: string;
  decidedAt?: string;
  /** The event was delivered late, after waiting in that machine's queue. */
  late?: true;
  /** It was read from an agent's transcript. Sluice did not see it happen, and decided nothing about it. */
  imported?: true;
  /**
   * The entry continues an earlier one, as a later step of a chain does, so it doesn't count as another fire of its
   * hook.
   */
  followsOn?: true;
  /** Another entry reports the same failure, and is the one that the Overview counts. */
  repeatsFailure?: true;
}

/** An entry with its place in the log. `user` is an address, or the id of a user who has been removed. */
export interface AuditRow extends Entry {
  streamId: string;
  seq: number;
  at: string;
  user?: string;
  /** What people call its chat or run, and any other that its text refers to, by id. Exports leave this out. */
  names?: Record<string, string>;
  /** Its chat has been deleted. Exports leave this out too. */
  isDeleted?: true;
}

/** Matches the id of a chat or a run within a text. */
export const streamIds = /\b(?:ses|run)_[\w-]{12,}/g;

export function keyOf({ streamId, seq }: Pick<AuditRow, "streamId" | "seq">): string {
  return `${streamId}/${seq}`;
}
