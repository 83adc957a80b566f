import type { AgentProfile } from "@/lib/core/agents/adapter";
import type { Answer } from "@/lib/core/agents/reply";
import type { RequestBody } from "@/lib/core/agents/request";
import type { ToolResult } from "@/lib/core/catalog/tool";
import type { FireCount } from "@/lib/core/events/types";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { LocalDecision } from "./local-decision";
import type { Policy } from "./policy";
import type { SessionMemory } from "./session-memory";

export type MachineRequest = RequestBody | { type: "end"; facts?: MachineFacts };

/** One event with its decision, redacted, as it waits in a machine's queue and is sent to the server. */
export interface LocalEvent {
  /** Generated on the machine. The server ignores an id that it already has, so sending an event twice is safe. */
  id: string;
  agent: string;
  /** The agent's own id for its session. */
  sessionId: string;
  /** The version of the policy that decided it. */
  appVersion: number;
  request: MachineRequest;
  decision: LocalDecision;
}

/** What `max_fires`, cooldowns and rate limits count on one machine. */
export interface Counters {
  tallies: Record<string, FireCount>;
  /** For each rate limit, the times of the last minute's calls. */
  rates: Record<string, number[]>;
}

export type LocalCommand = { command: string; cwd?: string; seconds: number };

/** The facts and effects that a local decision asks its machine for. */
export interface Machine {
  /** Changes the counters, while no other process can. */
  count<Result>(change: (counters: Counters) => Result): Promise<Result>;
  /** Whether there is a file at this path, from the agent's working directory. */
  exists(path: string): boolean;
  /** Runs a local action in the project. Unset where the user has not allowed them. */
  run?(command: LocalCommand): Promise<ToolResult>;
  /** Asks the server to finish the decision. Returns undefined when the server is unreachable. */
  askServer(event: LocalEvent): Promise<Answer | undefined>;
}

/** All that the stages of one local decision share. They fill in `event.decision`, `notes` and `serverAnswer`. */
export interface LocalScope {
  policy: Policy;
  agent: AgentProfile;
  machine: Machine;
  memory: SessionMemory;
  event: LocalEvent;
  /** What hooks and rules have to tell the model. */
  notes: string[];
  /** Set if the server finished the decision. It has then recorded the event, which must not be queued as well. */
  serverAnswer?: Answer;
}
