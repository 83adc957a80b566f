import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Json, JsonObject } from "@/lib/core/json";

/** All that Sluice knows about one outside agent. An adapter is pure, and avoids zod so that a client starts fast. */
export interface AgentAdapter<Id extends string = string> {
  /** In its address and in stored sessions. */
  id: Id;
  name: string;
  /** The events that Sluice acts on, by the agent's name for each. */
  events: Record<string, AgentEvent["type"]>;
  /** The agent's name for an event. Unset when the body doesn't have the form of its events at all. */
  eventName(body: JsonObject): string | undefined;
  /** Throws a `SluiceError` when a field is missing. Agents keep adding fields, so unknown ones are ignored. */
  read(body: JsonObject, type: AgentEvent["type"]): AgentEvent;
  /** The answer to the event in `body`, in the agent's form. */
  write(body: JsonObject, reply: AgentReply): JsonObject;
  /** Its usual tools, by its own names. One that isn't listed is known from the first time that it is called. */
  tools: Record<string, AgentTool>;
  cannot: Ability[];
  settings: AgentSettings;
  /** What the Connect tab offers to paste. */
  setups: Setup[];
}

/** `ask` its user before a call, or `rewrite` the arguments of one. */
export type Ability = "ask" | "rewrite";

export type AgentTool = Pick<ToolDeclaration, "paramAliases">;

/** A call under the agent's own names. `callId` is empty when the agent gives none. */
export type AgentCall = { tool: string; args: JsonObject; callId: string };

/** One event, in the same form for every agent. */
export type AgentEvent = { sessionId: string; cwd?: string } & (
  | { type: "prompt"; text: string }
  | ({ type: "call" } & AgentCall)
  | ({ type: "result"; output: Json; error?: string; wasInterrupted?: boolean; ms?: number } & AgentCall)
  /** `again` when a hook has already sent the agent back to work. */
  | { type: "stop"; text: string; again: boolean }
  | { type: "end" }
);

/** What an agent is to be told. With nothing set, Sluice has no objection. */
export interface AgentReply {
  /** Why the call may not run. */
  deny?: string;
  /** Why the agent must ask its user first. */
  ask?: string;
  /** All of the call's arguments, under the agent's own names. Set only when a hook has changed them. */
  args?: JsonObject;
  /** Set only when a hook has changed the result. */
  output?: Json;
  /** Text for the model. */
  context?: string;
  /** Why the agent may not stop yet. */
  sentBack?: string;
  /** Why the prompt may not reach the model, for the user to read. */
  refusedPrompt?: string;
  /** Text for the user. */
  warning?: string;
}

/** Where an agent's hooks are configured, and what Sluice puts there. `settings-file.ts` does the editing. */
export interface AgentSettings {
  /** Relative to the user's home folder, and to a project's root. `managed` is Linux's file for a whole machine. */
  files: { user: string; project: string; managed?: string };
  /** For each event, the entry in `hooks[EVENT]` that runs `command`. */
  entries(command: string): Record<string, JsonObject>;
}

/** What a client needs in order to reach one app. `url` is Sluice's own address. */
export type Access = { url: string; appId: string; token: string };

export type Setup = { title: string; advice: string; text(access: Access): string };
