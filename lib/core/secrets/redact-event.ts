import type { RequestedCall } from "@/lib/core/events/model";
import { actionId, childId, type FiredHook, type PlannedAction } from "@/lib/core/events/planned-action";
import type { EventData, NewEvent } from "@/lib/core/events/types";
import { isObject, type Json, jsonText, parseObject } from "@/lib/core/json";
import type { MarkFor, Redactor } from "./redactor";

/** Returns the marks for the arguments of one call, whose secrets must be kept until it has run. */
export type MarksOfCall = (callId: string) => MarkFor;

/** In place of a call's id: a run's inputs and steps hold the arguments of any of its calls. */
export const wholeRun = "run";

/**
 * The fields of events, at any depth, that hold what people, models and tools wrote. All others are Sluice's own ids
 * and names, which an app's pattern must not change.
 */
const textFields = new Set([
  ...["text", "reasoning", "reply", "summary", "task", "instructions", "template", "message", "title", "reason"],
  ...["error", "errors", "warnings", "note", "notes", "append", "prefix", "parts"],
  ...["prompt", "items", "ask", "sentBack", "refusal"],
]);
const valueFields = new Set([
  ...["params", "set", "args", "inputs", "values", "item"],
  ...["data", "metadata", "output", "kept", "payload"],
]);

/** An event as it may be stored. Secrets in arguments get the marks of their call, and all others the plain mark. */
export function redactEvent<Event extends NewEvent>(event: Event, redactor: Redactor, marksOf: MarksOfCall): Event {
  const inFields = <Value>(value: Value, markFor?: MarkFor): Value => {
    const walk = (part: Json, field: string): Json => {
      if (valueFields.has(field)) return redactor.redact(part, markFor);
      if (typeof part === "string") return textFields.has(field) ? redactor.redact(part, markFor) : part;
      if (Array.isArray(part)) return part.map((item) => walk(item, field));
      if (!isObject(part) || field === "waitingFor") return part;
      return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, walk(item, key)]));
    };
    return walk(value as Json, "") as Value;
  };

  /**
   * `echo` is data that the provider needs back unchanged. It is signed or encrypted, so it is dropped if it holds a
   * secret.
   */
  const withSafeEcho = <Part extends { echo?: Json }>(part: Part): Part =>
    redactor.redact(part.echo) === part.echo ? part : { ...part, echo: undefined };

  const inCall = (call: RequestedCall): RequestedCall => {
    const params = parseObject(call.arguments);
    if (!params) return { ...call, arguments: redactor.redact(call.arguments) };
    const redacted = redactor.redact(params, marksOf(call.id));
    return redacted === params ? call : { ...call, arguments: jsonText(redacted) };
  };

  const inPlan = (planned: EventData["hooks.planned"]) => {
    const inAction = (action: PlannedAction, id: string): PlannedAction => {
      if (action.type === "chain") {
        return { ...action, actions: action.actions.map((part, index) => inAction(part, childId(id, index))) };
      }
      const callId = action.type === "call" ? id : action.type === "rewrite_params" && planned.callId;
      return callId ? inFields(action, marksOf(callId)) : action;
    };
    const inHook = (hook: FiredHook) => ({
      ...hook,
      action: inAction(hook.action, actionId(planned.momentId, hook.hookId)),
    });
    return inFields({ ...planned, fired: planned.fired.map(inHook) });
  };

  const dataOf = ({ type, data }: NewEvent): NewEvent["data"] => {
    switch (type) {
      case "model.replied": {
        const { calls, echo, ...rest } = withSafeEcho(data);
        return { ...inFields(rest), echo, calls: calls.map(withSafeEcho).map(inCall) };
      }
      case "hooks.planned":
        return inPlan(data);
      case "client.asked":
        return inFields(data, data.type === "call" ? marksOf(data.requestId) : undefined);
      case "call.started":
        return inFields(data, marksOf(data.callId));
      case "run.created":
        return inFields(data, marksOf(wholeRun));
      default:
        return inFields(data);
    }
  };
  return { ...event, data: dataOf(event) };
}
