/** The answer to a question about a call's meaning. */
export interface Match {
  holds: boolean;
  /** What the call does that made it hold, as a phrase such as "writes `/etc/hosts`". */
  found?: string;
  /** What would have to be known to be sure of the answer. A guard then takes the safe side, whatever `holds` says. */
  lacks?: string;
}

export const noMatch: Match = { holds: false };

/** A command that could not be read to its end may do anything. */
export const unreadable: Match = { holds: true, lacks: "the whole command, which is too deep or too long to read" };

/** Whether any item matches, testing no further than needed. One that surely holds decides, whatever the others lack. */
export function anyMatch<Item>(items: Item[], test: (item: Item) => Match): Match {
  let unsure: Match | undefined;
  for (const item of items) {
    const match = test(item);
    if (!match.lacks && match.holds) return match;
    if (match.lacks && !unsure?.holds) unsure = match;
  }
  return unsure ?? noMatch;
}

/** Whether every item matches. One that surely fails decides, whatever the others lack. */
export function allMatch<Item>(items: Item[], test: (item: Item) => Match): Match {
  return negated(anyMatch(items, (item) => negated(test(item))));
}

/** The opposite answer. A fact that was missing is still missing. */
export function negated({ holds, lacks }: Match): Match {
  return { holds: !holds, lacks };
}

/** What a guard adds to its reason when it fires on a `Match` that lacks something. */
export function safeSideNote(lacks: string): string {
  return `Sluice took the safe side, since it doesn't know ${lacks}.`;
}
