import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import type { StreamState } from "@/lib/core/events/stream-state";
import type { EventData, Origin } from "@/lib/core/events/types";
import type { LocalDecision } from "@/lib/core/local/local-decision";
import type { Moment } from "@/lib/core/rules/moment";
import { type Agent, agentSchema } from "@/lib/core/spec/agent";
import { type App, actingAgents, contextSettingsOf, entryAgentIdOf } from "@/lib/core/spec/app";
import type { Brain } from "@/lib/core/spec/brain";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import type { CallOutcome, ToolCall } from "@/lib/engine/calls/call";
import type { openModel } from "@/lib/models/open-model";
import type { LoadedApp } from "@/lib/store/apps/app-versions";
import type { StreamLog } from "@/lib/store/log/stream-log";
import type { Secrets } from "./secrets";

/** The columns of a chat's row that the engine needs. */
export interface SessionFacts {
  id: string;
  appId: string;
  agentId: string | null;
  userId: string;
  workdir: string | null;
  model: string | null;
  instructions?: string | null;
  /** The app whose agent opened this chat with `create_agent`. */
  madeByApp?: string | null;
}

type OpenModel = Awaited<ReturnType<typeof openModel>>;

/** Everything that the engine's stages share while they work for one agent. */
export interface Context extends LoadedApp {
  log: StreamLog;
  session: SessionFacts;
  origin: Origin;
  /** In an agent's pipeline, the agent's chat. Conditions and rules read it as they would for the agent's own call. */
  chat?: StreamState;
  agent: Agent;
  hooks: Hook[];
  tools: ToolDeclaration[];
  secrets: Secrets;
  /** Stops the agent's own work: a cancel, the turn's timeout, or `workerSignal`. Hooks that are due still run. */
  signal: AbortSignal;
  /**
   * Aborts when the worker must stop working on this stream, as at shutdown. Nothing more is recorded, as after a
   * crash.
   */
  workerSignal: AbortSignal;
  /** Why the agent may start no more calls, if there is a reason. A turn and a pipeline step each supply their own. */
  whyStopped(): string | undefined;
  /** Set while an outside agent waits for an answer. */
  deferral?: Deferral;
  /**
   * What an outside agent's machine has already decided about this request. The server records that, and doesn't redo
   * it.
   */
  local?: LocalDecision;
  /** No call starts in a deleted app, not even a hook's. Work from before stays stopped if the app is saved again. */
  isAppDeleted(): boolean;
  /** Opens the agent's model, or the one that `brain` names. */
  model(brain?: Brain): Promise<OpenModel>;
  /**
   * Calls fire hooks, and hooks make calls and fire events. A hook's step does so through these two, which avoids an
   * import cycle.
   */
  dispatch(call: ToolCall): Promise<CallOutcome>;
  fireHooks(subjectId: string, moment: Moment): Promise<Progress>;
}

/** Postpones the hook steps that an outside agent's answer doesn't depend on until that answer has been sent. */
export interface Deferral {
  /** The ids of those steps. */
  stepsOf(planned: EventData["hooks.planned"]): Set<string>;
  /** Queues them, once the plan's other steps have run. */
  queue(planned: EventData["hooks.planned"], stepIds: Set<string>): void;
}

/** The result of a stage of the engine: done, or suspended until something wakes the stream. */
export type Progress = { type: "done" } | { type: "suspended" };
export const done = { type: "done" } as const;
export const suspended = { type: "suspended" } as const;

export const appDeleted = "The app has been deleted.";

/** The agent with this id, or the entry agent for null. Throws if the app has no such agent. */
export function agentOf(app: App, agentId: string | null): Agent {
  const id = agentId ?? entryAgentIdOf(app);
  const agent = actingAgents(app).find((candidate) => candidate.id === id);
  if (!agent)
    throw new SluiceError(
      "not_found",
      `The app no longer has an agent named ${id}. Add it again, or start a new chat.`,
    );
  return agent;
}

/**
 * Like `agentOf`, but an agent that was removed from the app gets a placeholder, so that the app's hooks still run in
 * its chat.
 */
export function agentOrStandIn(app: App, agentId: string | null): Agent {
  const hasLeft = agentId !== null && !actingAgents(app).some(({ id }) => id === agentId);
  return hasLeft
    ? { ...agentSchema.parse({ id: "absent", brain: { provider: "default" } }), id: agentId }
    : agentOf(app, agentId);
}

/** How many times the model may be called in this turn. */
export function maxRoundsOf({ app, agent, log }: Context): number {
  const own = agent.max_tool_iterations ?? app.runtime.max_turns;
  return Math.min(own, loweredIn(log)?.maxTurns ?? own);
}

/** How many seconds the turn may take: the app's timeout, or a lower one set by whoever started the turn. */
export function timeoutOf({ app, log }: Pick<Context, "app" | "log">): number {
  return Math.min(app.runtime.timeout, loweredIn(log)?.timeout ?? app.runtime.timeout);
}

/** The limits set by whoever started the turn. */
function loweredIn({ state: { turn } }: StreamLog) {
  return turn?.from ?? turn?.activated;
}

/** The tokens that the model's view may take: its window, less what is kept free for the reply. */
export async function windowOf(context: Context): Promise<number> {
  // An outside agent manages its own context window.
  if (context.log.state.client.kind) return Number.MAX_SAFE_INTEGER;
  const { max_tokens, output_reserved } = contextSettingsOf(context.app, context.agent);
  // A model that isn't set up reports that when it is called. Until then, hooks see an unlimited window.
  const size =
    max_tokens ||
    (await context.model().then(
      (model) => model.window(),
      () => Number.MAX_SAFE_INTEGER,
    ));
  return Math.max(size - output_reserved, Math.ceil(size / 2));
}
