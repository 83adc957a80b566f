import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { normalizeFacts } from "@/lib/core/meaning/paths";
import type { Sample } from "@/lib/core/spec/hook-tests";

/**
 * The machine facts that a sample gives. An omitted `branch` gets a default, so a sample writes an unknown branch as
 * `null`, and no branch as empty text.
 */
export function factsOfSample({ given: { cwd, project, home, branch, links } }: Sample): MachineFacts {
  return { cwd, project, home, links, branch: branch === null ? undefined : branch || null };
}

/** A recorded call's facts, as a sample gives them. */
export function givenOfFacts(facts: MachineFacts): Partial<Sample["given"]> {
  const { cwd, project, home, branch, links } = normalizeFacts(facts);
  return {
    ...{ cwd, home, links },
    project: project === cwd ? undefined : project,
    branch: branch === undefined ? null : (branch ?? ""),
  };
}
