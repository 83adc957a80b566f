/** A draft that Sluice wrote, to be opened in the app's editor. */
export interface ProposedDraft {
  appId: string;
  /** What the change does, such as "Block `npm publish`". */
  title: string;
  /** The app's whole text, with the change made. */
  yaml: string;
  /** The text that the change was made to, and the stored version which that text is or grew from. */
  base: { version: number; text: string };
}

/** What a rule that is drafted from a call can do. `outcome` is what its test expects of that call. */
export const ruleEffects = {
  block: { label: "Block this", verb: "Block", outcome: "refused" },
  ask: { label: "Ask first", verb: "Ask before", outcome: "asks" },
  allow: { label: "Always allow", verb: "Always allow", outcome: "runs" },
} as const;

export type RuleEffect = keyof typeof ruleEffects;

/** The breadths that a rule about one call can have. */
export interface RuleOptions {
  /** From narrow to wide. `catches` is the number of the app's recorded calls that the rule is about. */
  breadths: { id: string; label: string; catches: number }[];
  /** The id of the one that is used when none is given. */
  default: string | null;
  note: string | null;
  /** How many calls were searched. `isPartial` when the history was too long to read whole. */
  calls: number;
  isPartial: boolean;
}
