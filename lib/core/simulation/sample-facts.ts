import type { MachineFacts } from "@/lib/core/meaning/meaning";
import { normalizeFacts } from "@/lib/core/meaning/paths";
import type { Sample } from "@/lib/core/spec/hook-tests";

/** A file can't leave out a key that has a default, so there `branch: null` is unknown, and empty text is none. */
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
