import type { FireCount } from "@/lib/core/events/types";
import type { AgentAccess, AppAccess } from "@/lib/core/rules/capability-gates";
import type { App } from "@/lib/core/spec/app";
import type { Hook } from "@/lib/core/spec/hooks/hook";

/** The part of one app version that a machine needs in order to decide. It is plain JSON, already read and checked. */
export interface Policy {
  appId: string;
  version: number;
  /** The app's permissions and security settings, without the settings of its modules and channels. */
  app: AppAccess & Pick<App, "security">;
  agent: AgentAccess;
  /** Every hook that applies to the agent, including those of packs. */
  hooks: Hook[];
  maxStopRetries: number;
  maxTurns: number;
  /** The email address of the token's owner. */
  user: string;
  /** The server's public URL, for links to its pages. */
  url: string;
}

/** The code that both `sluice connect` and the browser show, so that a person can see whose token they are approving. */
export function signInCodeOf(tokenHash: string): string {
  return `${tokenHash.slice(0, 4)}-${tokenHash.slice(4, 8)}`.toUpperCase();
}

/** What a machine tells the server about itself. */
export interface MachineReport {
  name: string;
  /** The agents that it has newly connected, or has had events from. */
  agents: string[];
  /** The app version of the machine's cached policy. */
  policyVersion?: number;
  /** How many events are waiting in its queue. */
  backlog: number;
}

/** The answer to a report. `policy` is left out when the machine has the current version. */
export interface PolicyUpdate {
  policy?: Policy;
  /** How often each hook with `max_fires` or a cooldown has fired, on every machine. */
  tallies: Record<string, FireCount>;
  /** The version of Sluice that the server runs. */
  release: string;
}
