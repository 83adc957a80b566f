/** The answer to a question about a call's meaning. */
export interface Match {
  holds: boolean;
  /** What the call does that made it hold, as a phrase such as "writes `/etc/hosts`". */
  found?: string;
  /**
   * The fact that is needed to be sure of `holds`, as a phrase such as "which branch is checked out". When it is set, a
   * guard fires whatever `holds` says.
   */
  missingFact?: string;
}

export const noMatch: Match = { holds: false };

/** A command that could not be read to its end may do anything. */
export const unreadable: Match = {
  holds: true,
  missingFact: "the whole command, which is too deep or too long to read",
};

/** Whether any item matches. It stops at the first that holds with no fact missing, which decides the result. */
export function anyMatch<Item>(items: Item[], test: (item: Item) => Match): Match {
  let unsure: Match | undefined;
  for (const item of items) {
    const match = test(item);
    if (!match.missingFact && match.holds) return match;
    if (match.missingFact && !unsure?.holds) unsure = match;
  }
  return unsure ?? noMatch;
}

/** Whether every item matches. One that fails with no fact missing decides the result. */
export function allMatch<Item>(items: Item[], test: (item: Item) => Match): Match {
  return negated(anyMatch(items, (item) => negated(test(item))));
}

/** The opposite answer. A fact that was missing is still missing. */
export function negated({ holds, missingFact }: Match): Match {
  return { holds: !holds, missingFact };
}

/** What a guard adds to its reason when it fires because a fact is missing. */
export function missingFactNote(missingFact: string): string {
  return `This is a precaution, since Sluice doesn't know ${missingFact}.`;
}
