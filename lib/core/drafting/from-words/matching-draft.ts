import type { ProposedDraft } from "@/lib/core/drafting/proposed-draft";

/** A draft that adds a recipe or a pack whose words match a request. */
export interface MatchingDraft extends ProposedDraft {
  kind: "recipe" | "pack";
  description: string;
}
