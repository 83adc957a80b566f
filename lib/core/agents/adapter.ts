import type { Ability, ParamRole } from "@/lib/core/catalog/tool";
import type { Notification } from "@/lib/core/events/types";
import type { Json, JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";

/** An outside agent's tools and limits. `AgentAdapter` adds the format of its events. */
export interface AgentProfile<Id extends string = string> {
  /** Identifies the agent in URLs and in stored sessions. */
  id: Id;
  name: string;
  /** Its usual tools, by its own names. One that isn't listed is known from the first time that it is called. */
  tools: Record<string, AgentTool>;
  /** Set when it doesn't name an MCP server's tools `mcp__SERVER__TOOL`. */
  mcpNames?: { prefix: string; separator: string; serverEndsAt: "first" | "last" };
  /** The agent writes `_` for each `-` in the name of an MCP server or tool. */
  replacesHyphens?: true;
  cannot: Ability[];
}

/** All that Sluice knows about one outside agent. An adapter is pure, and avoids zod so that a client starts fast. */
export interface AgentAdapter<Id extends string = string> extends AgentProfile<Id> {
  /** The events that Sluice acts on, by the agent's name for each. */
  events: Record<string, AgentEvent["type"]>;
  /** The agent's name for an event. Unset when the body doesn't have the form of its events at all. */
  eventName(body: JsonObject): string | undefined;
  /** Whether the body has something that only this agent's events have. Several agents' forms are much alike. */
  isOwn(body: JsonObject): boolean;
  /** Parses an event. Returns undefined for one that Sluice doesn't act on. Unknown fields are ignored. */
  read(body: JsonObject, type: AgentEvent["type"]): AgentEvent | undefined;
  /** The answer to the event in `body`, in the agent's form. */
  write(body: JsonObject, reply: AgentReply): JsonObject;
  /** An event in its form, in which it is about to run a command. `sluice doctor` sends one. */
  sampleCall(call: { sessionId: string; cwd: string; command: string }): JsonObject;
  /** When a hook exits with code 2, the agent reads the reason from standard output instead of standard error. */
  ignoresStandardError?: true;
  settings: AgentSettings;
  /** What the Connect tab offers to paste, in place of the usual command. */
  setups?: Setup[];
}

export interface AgentTool {
  /** The id of the equivalent catalog tool. The default is the one with the same short name, if any. */
  id?: string;
  /** The ids of other tools whose hooks and permissions also apply to it. */
  countsAs?: string[];
  /** Maps the agent's field names to the catalog's, where they differ. A call is stored under the catalog's names. */
  fields?: Record<string, string>;
  /** Maps the catalog's field names to the agent's, for a tool whose calls are stored under the agent's own names. */
  paramAliases?: Record<string, string>;
  /** The role of each field, by the catalog's names. The default is the roles of the tool in `id` or `countsAs`. */
  paramRoles?: Record<string, ParamRole>;
  /** The only fields, by the catalog's names, that the agent takes a new value for. */
  rewritable?: string[];
}

/** A call under the agent's own names. `callId` is empty when the agent gives none. */
export type AgentCall = { tool: string; args: JsonObject; callId: string };

export interface AgentResult {
  output: Json;
  /** The agent's model is given plain text, so hooks find it where the catalog's tool has it, such as in `stdout`. */
  isText?: boolean;
  error?: string;
  exitCode?: number;
  wasInterrupted?: boolean;
  ms?: number;
}

/** One event, in the same form for every agent. `problem` says which field is missing, if one is. */
export type AgentEvent = { sessionId: string; facts: MachineFacts; problem?: string } & (
  | { type: "prompt"; text: string }
  | ({ type: "call" } & AgentCall)
  | ({ type: "result" } & AgentCall & AgentResult)
  | ({ type: "input" } & Notification)
  /** `again` when a hook has already sent the agent back to work. */
  | { type: "stop"; text: string; again: boolean }
  | { type: "end" }
);

/** What an agent is to be told. With nothing set, the agent continues as it would without Sluice. */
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
  /** Why the user's prompt may not reach the model. */
  refusedPrompt?: string;
  /** Text for the user. */
  warning?: string;
}

/** Where an agent's hooks are configured, and what Sluice puts there. `settings-file.ts` does the editing. */
export type AgentSettings = {
  /** Relative to the user's home folder, and to a project's root. `managed` is Linux's file for a whole machine. */
  files: { user: string; project: string; managed?: string };
  /** What the user must also do before the hooks run. */
  nextStep?: string;
} & (HookEntries | { /** The whole text of a file that is Sluice's alone. */ plugin(command: string): string });

export interface HookEntries {
  /** For each event, the entry in `hooks[EVENT]` that runs `command`, and waits `seconds` if that is given. */
  entries(command: string, seconds?: number): Record<string, JsonObject>;
  /** Other keys that the file must have. */
  required?: JsonObject;
}

/** What a client needs in order to reach one app. `url` is Sluice's own address. */
export type AppConnection = { url: string; appId: string; token: string };

export type Setup = { title: string; advice: string; text(access: AppConnection): string };
