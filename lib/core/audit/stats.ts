export type Measure = "turns" | "calls" | "refusals" | "failures" | "tokens";

/** What happened from `from` until just before `to`. */
export type Bucket = { from: string; to: string } & Record<Measure, number>;

export interface HookStats {
  appId: string;
  hookId: string;
  fires: number;
  /** Steps of its action that failed. */
  failures: number;
  /** The times that it would have fired, in watch mode. */
  watched: number;
  /** For one fire, all steps together. */
  meanMs: number;
}

export interface HookActivity {
  /** Those that failed most, then those that fired most. */
  hooks: HookStats[];
  /** Hooks that are switched on and did not fire. */
  silent: Pick<HookStats, "appId" | "hookId">[];
}
