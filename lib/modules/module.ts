import type { z } from "zod";
import type { ModuleDeclaration, ModuleNeed, ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Origin } from "@/lib/core/events/types";
import type { Json, JsonObject } from "@/lib/core/json";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";
import type { Db } from "@/lib/store/db";

/** The optional parts of the context that a module's declaration doesn't list under `needs`. */
type Unneeded<Module extends ModuleDeclaration> = Exclude<ModuleNeed, NonNullable<Module["needs"]>[number]>;

/** What a module is given when it is asked for its part of the system prompt. */
export type ModuleContext<Module extends ModuleDeclaration = ModuleDeclaration> = Omit<
  AppFacts<Module>,
  Unneeded<Module>
>;

/** What a module is given when one of its tools is called. */
export type ToolContext<Module extends ModuleDeclaration = ModuleDeclaration> = Omit<
  CallFacts<Module>,
  Unneeded<Module>
>;

interface AppFacts<Module extends ModuleDeclaration> {
  /** With its secrets filled in. */
  config: z.output<Module["config"]>;
  constraints: z.output<Module["constraints"]>;
  /** `workdir` exists, and is null under `workdir_mode: none`. */
  session: { id: string; appId: string; userId: string; workdir: string | null; madeByApp?: string | null };
  /** For a tool whose effect is `postgres`, the transaction that will also record its outcome. */
  db: Db;
  app: App;
  agent: Agent;
  origin: Origin;
  /** All of the app's tools. */
  tools: ToolDeclaration[];
  /** Fills in the secrets in text from an app file. */
  fill(text: string): Promise<string>;
  /** Does what `fill` does for every string in a part of an app file. */
  fillBlock<Block>(block: Block): Promise<Block>;
  /**
   * Puts each secret's placeholder, such as `{{secret.X}}`, back in place of its value. Use it on text before storing
   * or truncating it.
   */
  conceal(text: string): string;
}

interface CallFacts<Module extends ModuleDeclaration> extends AppFacts<Module> {
  /** Aborts on a cancel, a timeout or a shutdown. The tool then ends promptly, and returns what it has or throws. */
  signal: AbortSignal;
  /** The same each time that this call is tried. */
  idempotencyKey: string;
  /**
   * True when a hook or a set-up step makes the call. The app's author wrote those, so they are trusted more than a
   * model.
   */
  byAuthor: boolean;
  /** Set when the call wakes from a suspension: what it said that it was waiting for. */
  waitingFor?: Json;
}

/** An `error` makes the result unsuccessful and keeps its `data`. Throwing a `SluiceError` also undoes the call's writes. */
export type ToolReturn<Data = Json> = { data: Data; error?: string; metadata?: JsonObject } | Wait;

/** Suspends the call. `forPerson` says that what it waits for is itself waiting for an approval. */
export type Wait = { waitingFor: Json; wakeAt?: Date; forPerson?: boolean };

export interface ToolImplementation {
  id: string;
  run(params: unknown, context: ToolContext): Promise<ToolReturn<unknown>>;
}

export interface ModuleImplementation {
  id: string;
  tools: ToolImplementation[];
  /** Text for the system prompt that follows from the app file alone. */
  instructions?(context: ModuleContext): string | undefined;
  /** Text for the system prompt that is read from the database before each model request. */
  prompt?(context: ModuleContext): Promise<string | undefined>;
  /** Ends whatever the module keeps running for a session. */
  release?(sessionId: string): Promise<void>;
  /** Ends all that it keeps running, as the worker stops. */
  stop?(): Promise<void>;
}

/**
 * Implements a declared tool. `params` have been validated against its input schema, and `config` against its module's.
 */
export function implementTool<Module extends ModuleDeclaration, Tool extends ToolDeclaration>(
  _module: Module,
  tool: Tool,
  run: (params: z.output<Tool["input"]>, context: ToolContext<Module>) => Promise<ToolReturn<z.output<Tool["output"]>>>,
): ToolImplementation {
  return { id: tool.id, run: run as ToolImplementation["run"] };
}

export function implementModule<Module extends ModuleDeclaration>(
  module: Module,
  parts: Omit<ModuleImplementation, "id" | "instructions" | "prompt"> & {
    instructions?(context: ModuleContext<Module>): string | undefined;
    prompt?(context: ModuleContext<Module>): Promise<string | undefined>;
  },
): ModuleImplementation {
  return { ...(parts as ModuleImplementation), id: module.id };
}

/** The session that is blocked while this call waits. Undefined for a run that no turn waits for. */
export function blockedSession({ origin, session }: Pick<ToolContext, "origin" | "session">): string | undefined {
  return origin.isDetached ? undefined : session.id;
}
