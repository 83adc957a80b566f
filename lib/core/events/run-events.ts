import type { Json, JsonObject } from "@/lib/core/json";
import type { PipelineStep } from "@/lib/core/spec/pipeline/pipeline";

export type RunEnding = "succeeded" | "failed" | "cancelled";

/**
 * `call` is a person's call of one tool. It is a run of one step, whose arguments are not templates.
 * `try` is one step of a pipeline, run alone on the values of an earlier run.
 */
export type Trigger = "person" | "call" | "agent" | "schedule" | "webhook" | "hook" | "try";

/** What a rerun reuses from the previous run, by step id: an output, or the items of a loop that didn't finish. */
export type KeptSteps = Record<string, { output: Json } | { items: { item: Json; index: number; steps: KeptSteps }[] }>;

/** The agent that a pipeline runs as. */
export type RunAgent = { sessionId: string; appId: string; agentId: string; depth: number };

/** The events that only a pipeline run has. Its calls, hooks and approvals are recorded as a session's are. */
export interface RunEventData {
  "run.created": {
    runId: string;
    userId: string;
    name: string;
    steps: PipelineStep[];
    onFailure?: PipelineStep[];
    /** Missing when the pipeline declares none. */
    inputs?: JsonObject;
    trigger: Trigger;
    /** The hook that started it, and the chat or run in which that fired. */
    hook?: { hookId: string; appId: string; streamId: string };
    /** How many runs that hooks started lead up to this one, itself included. */
    hookDepth?: number;
    /** For a step that is tried alone: the run that its values come from, and those values by their roots. */
    tried?: { runId?: string; values: JsonObject };
    appId?: string;
    /** Missing when it runs as the person. */
    agent?: RunAgent;
    /** The stream whose call waits for it. */
    askerId?: string;
    scheduleId?: string;
    dueAt?: string;
    pipelineId?: string;
    pipelineVersion?: number;
    rerunOf?: string;
    keptSteps?: KeptSteps;
    /** Older runs have this in place of `keptSteps`: the outputs of their first steps. */
    kept?: Json[];
  };
  /** `sessionId` is the chat whose files and working directory the steps use. Both are missing with no app. */
  "run.started": { appVersion?: number; sessionId?: string; isNewChat?: boolean };
  /** One for each attempt. Here and below, `stepId` is the step's path, such as `check[3].ask`. */
  "step.started": { stepId: string; callId: string };
  /** The step's `if` was false. */
  "step.skipped": { stepId: string };
  "loop.started": { stepId: string; items: Json[] };
  /** The group's timeout has passed, so its steps must stop. Its `step.finished` follows once they have. */
  "group.timedOut": { stepId: string };
  "step.postponed": { stepId: string; error: string; until: string };
  /** `output` is left out where it is the `data` of the step's call, or is made of the outputs inside a group. */
  "step.finished": { stepId: string; status: RunEnding; output?: Json; error?: string; notes?: string[] };
  "run.ended": { status: RunEnding; error: string | null };
}

/** What a tool is told about the step that calls it. */
export interface StepOrigin {
  /** The step's id after those of the loops around it. It is the same in each item and in each run. */
  key: string;
  /** The saved pipeline or the schedule whose runs share what `sinceLastRun` has read. */
  readerId?: string;
  /** The id of the chat of this name that the run has made, if it has made one. */
  chatNamed(name: string): string | undefined;
}
