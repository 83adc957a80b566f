import type { DraftSource } from "@/lib/core/drafting/draft-app";
import { isSluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { type Finding, suggestionKinds } from "./suggestion";

export type DraftedFinding = Omit<Finding, "draft"> & { yaml: string };

/** Drafts each finding, in the order of their kinds, and keeps those whose drafts are valid and pass their tests. */
export function* draftFindings(findings: Finding[], source: DraftSource): Generator<void, DraftedFinding[]> {
  const drafted = new Map<string, DraftedFinding>();
  for (const kind of suggestionKinds) {
    for (const { draft, ...finding } of findings
      .filter((each) => each.kind === kind)
      .slice(0, limits.suggestionsOfKind)) {
      const key = [kind, ...finding.subject].join("\n");
      if (drafted.has(key)) continue;
      try {
        const { yaml, problems } = draft(source);
        if (problems.length === 0) drafted.set(key, { ...finding, yaml });
      } catch (error) {
        if (!isSluiceError(error)) throw error;
      }
      yield;
    }
  }
  return [...drafted.values()];
}
