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
