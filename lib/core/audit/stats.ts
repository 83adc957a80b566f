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
  /** The mean duration of one fire, with all of its steps. */
  meanMs: number;
}

export interface HookActivity {
  /** The hooks with the most failures come first, then those with the most fires. */
  hooks: HookStats[];
  /** Hooks that are switched on and did not fire. */
  silent: Pick<HookStats, "appId" | "hookId">[];
}
