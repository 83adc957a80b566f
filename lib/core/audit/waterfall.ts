import type { ToolResult } from "@/lib/core/catalog/tool";
import { parseArguments } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import type { TraceEntry } from "@/lib/core/events/trace";
import type { EventData, StoredEvent } from "@/lib/core/events/types";
import { describeStep, refusalLabels } from "@/lib/core/events/words";
import type { Json, JsonObject } from "@/lib/core/json";
import type { CallReading } from "@/lib/core/meaning/describe";
import type { AuditRow } from "./entry";

/** One bar of a waterfall chart. `start` is in milliseconds since the first bar began. */
export interface WaterfallStage {
  kind: "gate" | "hook" | "rule" | "approval" | "tool";
  name: string;
  /** The event that a hook is on. */
  on?: string;
  status:
    | "succeeded"
    | "failed"
    | "refused"
    | "cancelled"
    | "interrupted"
    | "skipped"
    | "queued"
    | "waiting"
    | "running";
  detail?: string;
  start: number;
  ms: number;
}

const capabilityGates = { kind: "gate", name: "Capability gates" } as const;

/** The arguments and the result of one call, or the settings of a hook's step that makes none. */
export interface CallDetails {
  /**
   * The original arguments, if they differ from `params`. A string is a model's arguments that are not a JSON object.
   */
  asked?: JsonObject | string;
  params?: JsonObject;
  result?: ToolResult;
}

export interface OpenedEntry extends CallDetails {
  row: AuditRow;
  stages: WaterfallStage[];
  /** The call that it is about was asked about, or refused by a hook. */
  wasStopped: boolean;
  /** How hooks read the call that it is about. */
  reading?: CallReading;
  /** The event itself, where it is about no call and no hook. */
  data?: Json;
  /** Only part of a large value is here. */
  clipped: boolean;
}

/** An event, and for a plan what every hook did about it. */
export type TracedEvent = StoredEvent & { trace?: TraceEntry[]; reading?: CallReading };

/** The id of the call, step or moment that an event is about. */
export function idOf({ data }: StoredEvent): string | undefined {
  if ("actionId" in data) return data.actionId;
  if ("requestId" in data) return data.requestId;
  if ("momentId" in data) return data.momentId;
  return "callId" in data ? data.callId : undefined;
}

/** Collects the arguments and the result of the call or step with this id from its events. */
export function callDetailsOf(id: string, events: TracedEvent[]): CallDetails {
  const exchange: CallDetails = {};
  for (const { type, data } of events) {
    if (type === "model.replied") {
      const written = data.calls.find((call) => call.id === id)?.arguments;
      if (written !== undefined) exchange.asked = parseArguments(written) ?? written;
    }
    if (type === "client.asked" && data.type === "call" && data.requestId === id) exchange.asked = data.params;
    if (type === "hooks.planned") {
      const steps = [...data.fired, ...(data.watched ?? [])].flatMap((hook) => stepsWithIds(data.momentId, hook));
      const { type: _, late: __, ...settings } = steps.find((step) => step.id === id)?.step ?? {};
      if (Object.keys(settings).length > 0) exchange.params = settings as JsonObject;
    }
    if (!("callId" in data) || data.callId !== id) continue;
    if ("params" in data) exchange.params = data.params;
    if (type === "call.finished") exchange.result = data.result;
  }
  const isRewritten = JSON.stringify(exchange.asked) !== JSON.stringify(exchange.params);
  return { ...exchange, asked: isRewritten ? exchange.asked : undefined };
}

/** The waterfall's bars for one call or hook event. `root` is its id, and `events` are those about it, in order. */
export function stagesOf(root: string, events: TracedEvent[]): WaterfallStage[] {
  const stages = events.flatMap((event) => stagesAt(event, root, events));
  const isCall = events.some(({ data }) => "by" in data && "callId" in data && data.callId === root);
  const first = Math.min(...stages.map(({ start }) => start));
  if (isCall && stages[0]?.kind !== "gate")
    stages.unshift({ ...capabilityGates, status: "succeeded", detail: "passed", start: first, ms: 0 });
  return stages.map((stage) => ({ ...stage, start: stage.start - first }));
}

function stagesAt(event: TracedEvent, root: string, events: TracedEvent[]): WaterfallStage[] {
  const instant = { start: Date.parse(event.at), ms: 0 };
  const isOwn = idOf(event) === root;
  const next = <Type extends StoredEvent["type"]>(type: Type) =>
    events.find((other) => other.type === type && idOf(other) === idOf(event)) as StoredEvent<Type> | undefined;

  switch (event.type) {
    case "hooks.planned":
      return (event.trace ?? []).flatMap((hook) => hookStages(hook, event.data, instant.start, events));
    case "rules.fired":
      return event.data.rules.map(({ ruleId: name, action, message }) => {
        const status = action === "block" ? "refused" : "succeeded";
        return { kind: "rule", name, status, detail: `${action}: ${message}`, ...instant };
      });
    case "approval.requested": {
      const answer = events
        .filter((other) => other.type === "approval.decided")
        .find(({ data }) => data.approvalId === event.data.approvalId);
      const { status, detail } = answers[answer?.data.decision ?? "none"];
      const ms = answer ? Date.parse(answer.at) - instant.start : 0;
      return [{ kind: "approval", name: "Approval", status, detail: answer?.data.reason ?? detail, ...instant, ms }];
    }
    case "call.started": {
      // A call that an outside client ran with other arguments is recorded again, as its result comes in.
      if (event !== next("call.started")) return [];
      const { ending: status = "running", result, ms = 0 } = next("call.finished")?.data ?? {};
      const detail = result?.error ?? undefined;
      return isOwn ? [{ kind: "tool", name: event.data.tool, status, detail, ...instant, ms }] : [];
    }
    case "call.refused": {
      const { refuser, reason, tool } = event.data;
      if (!isOwn) return [];
      return ["hook", "rule", "approval", "cancelled"].includes(refuser)
        ? [{ kind: "tool", name: tool, status: "skipped", detail: refusalLabels[refuser], ...instant }]
        : [{ ...capabilityGates, status: "refused", detail: reason, ...instant }];
    }
    case "action.finished": {
      const { hookId: name } = event.data;
      return next("retry.requested") ? [{ kind: "hook", name, on: "retry", ...outcomeOf(event, events) }] : [];
    }
    default:
      return [];
  }
}

const answers = {
  approve: { status: "succeeded", detail: "approved" },
  deny: { status: "refused", detail: "denied" },
  expired: { status: "refused", detail: "nobody answered in time" },
  withdrawn: { status: "cancelled", detail: "withdrawn" },
  none: { status: "waiting", detail: "waiting for an answer" },
} as const;

function hookStages(
  hook: TraceEntry,
  plan: EventData["hooks.planned"],
  start: number,
  events: TracedEvent[],
): WaterfallStage[] {
  const head = { kind: "hook", name: hook.hookId, on: plan.event } as const;
  if (hook.type === "skipped") return [{ ...head, status: "skipped", detail: hook.reason, start, ms: 0 }];
  return stepsWithIds(plan.momentId, hook).map(({ id, step }) => {
    const finished = events.find((event) => event.type === "action.finished" && event.data.actionId === id);
    const words = describeStep(step);
    if (finished?.type !== "action.finished")
      return { ...head, status: "skipped", detail: `has not run: ${words}`, start, ms: 0 };
    const outcome = outcomeOf(finished, events);
    if (step.type === "gate" && !step.allow) return { ...head, ...outcome, status: "refused", detail: step.reason };
    return { ...head, ...outcome, detail: outcome.detail ?? words };
  });
}

/** A step that queued a message has ended only when the message has. */
function outcomeOf({ at, data: { ms, failure, deliveryId } }: StoredEvent<"action.finished">, events: TracedEvent[]) {
  const delivery = events
    .filter((event) => event.type === "delivery.ended")
    .findLast(({ data }) => data.deliveryId === deliveryId);
  const error = failure?.message ?? delivery?.data.error;
  const status = error !== undefined ? "failed" : deliveryId && !delivery ? "queued" : "succeeded";
  return { status, detail: error, start: Date.parse(at) - ms, ms } as const;
}
