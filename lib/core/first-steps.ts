/** The getting-started steps that the Overview shows, in order. */
export const firstSteps = ["run", "open", "change", "backtest", "model"] as const;

export type FirstStep = (typeof firstSteps)[number];

/** These happen in the editor before anything is saved, so only the browser knows of them. */
export const editorSteps = ["open", "change", "backtest"] as const satisfies FirstStep[];

export interface Guide {
  done: FirstStep[];
  /** The hook that last fired in one of the user's chats or runs, which the steps in the editor link to. */
  hook?: { appId: string; hookId: string };
}
