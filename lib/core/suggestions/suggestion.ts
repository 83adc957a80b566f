import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { AppDraft, DraftSource } from "@/lib/core/drafting/draft-app";
import type { App } from "@/lib/core/spec/app";

/** The kinds of suggestion, in the order in which they are shown. */
export const suggestionKinds = ["skipped_step", "unguarded", "always_denied", "always_approved", "idle_hook"] as const;
export type SuggestionKind = (typeof suggestionKinds)[number];

/** A recorded call that is evidence for a suggestion. `streamId` and `seq` identify its entry in the audit log. */
export interface EvidenceCall {
  streamId: string;
  seq: number;
  at: string;
  tool: string;
  /** Its command or its arguments, cut short. */
  text: string;
  outcome: "missed" | "followed" | "approved" | "denied" | "would_refuse" | "would_ask" | "nearest_miss";
}

export interface Evidence {
  /** What the log shows, and what the draft does about it. Code is in backticks. */
  summary: string;
  /** `count` of `total` calls or turns match the pattern that `summary` describes. */
  count: number;
  total: number;
  /** A sample of the calls, with those that went wrong first. */
  calls: EvidenceCall[];
}

export interface Suggestion {
  /** The id doesn't depend on the counts, so it stays the same as the history grows. */
  id: string;
  kind: SuggestionKind;
  title: string;
  evidence: Evidence;
  /** The app's whole text, with the change made. */
  yaml: string;
}

/** The imported calls that one of the app's own packs would have stopped. */
export interface PackEvidence {
  pack: string;
  evidence: Evidence;
}

/** What a detector has found. It becomes a suggestion if its draft has no problem. */
export interface Finding extends Pick<Suggestion, "kind" | "title" | "evidence"> {
  /** What it is about, which its id is made from. */
  subject: string[];
  draft(source: DraftSource): Pick<AppDraft, "yaml" | "problems">;
}

/** The saved app that suggestions are for, and its tools. */
export interface ScannedApp {
  app: App;
  tools: ToolDeclaration[];
}

/** An app's suggestions, and how much of its log they come from. */
export interface AppSuggestions {
  appId: string;
  /** The version that each `yaml` is a change to. */
  version: number;
  suggestions: Suggestion[];
  dismissed: Pick<Suggestion, "id" | "kind" | "title">[];
  caught: PackEvidence[];
  callsRead: number;
  /** The history was too long to read whole. */
  isPartial: boolean;
  /** When the log was read, as an ISO time. */
  readAt: string;
}

/** A suggestion as the Overview lists it. */
export type SuggestionSummary = Pick<Suggestion, "id" | "kind" | "title"> & {
  appId: string;
  appName: string;
  summary: string;
};
