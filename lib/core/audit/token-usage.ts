/** The tokens of one app, user or model. `name` is the app's id, the user's address or `provider/model`. */
export interface TokenTotal {
  name: string;
  input: number;
  output: number;
  /** How many of those tokens Sluice estimated, because the provider reported none. */
  estimated: number;
}

/** Each list has the largest total first. */
export type TokenUsage = Record<"apps" | "users" | "models", TokenTotal[]>;
