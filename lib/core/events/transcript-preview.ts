import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { cutMiddle } from "@/lib/core/text";
import type { FiredHook, PlannedAction } from "./planned-action";
import type { KeptSteps } from "./run-events";
import type { StoredEvent } from "./types";

/** `clipped` is set when part of the event was left out. */
export type PreviewEvent = StoredEvent & { clipped?: true };

const most = { textBytes: 4096, entries: 50, depth: 12, characters: 16_384 };

/**
 * An event with its arguments and results cut down to what a list shows. What people and the model said stays whole,
 * and so do the arguments that a person is asked to approve.
 */
export function previewOf(event: StoredEvent): PreviewEvent {
  const clip = new Clipper();
  const preview = clipEvent(event, clip);
  return clip.clipped ? { ...preview, clipped: true } : event;
}

function clipEvent(event: StoredEvent, clip: Clipper): StoredEvent {
  switch (event.type) {
    case "model.replied": {
      const calls = event.data.calls.map((call) => ({ ...call, arguments: clip.text(call.arguments) }));
      return { ...event, data: { ...event.data, calls } };
    }
    case "client.asked":
      if (event.data.type !== "call") return event;
      return { ...event, data: { ...event.data, params: clip.object(event.data.params) } };
    case "event.arrived": {
      const { message, payload } = event.data.event;
      const arrived = { ...event.data.event, message: clip.text(message), payload: clip.value(payload) };
      return { ...event, data: { ...event.data, event: arrived } };
    }
    case "call.started":
      return { ...event, data: { ...event.data, params: clip.object(event.data.params) } };
    case "call.refused":
      return { ...event, data: { ...event.data, params: clip.object(event.data.params) } };
    case "call.finished": {
      const { success, data, error, metadata } = event.data.result;
      const result = {
        success,
        data: clip.value(data),
        error: error && clip.text(error),
        metadata: clip.object(metadata),
      };
      return { ...event, data: { ...event.data, result } };
    }
    case "hooks.planned": {
      const { fired, watched } = event.data;
      const clipHook = (hook: FiredHook) => ({ ...hook, action: clipAction(hook.action, clip) });
      return { ...event, data: { ...event.data, fired: fired.map(clipHook), watched: watched?.map(clipHook) } };
    }
    case "step.finished": {
      const { output } = event.data;
      return { ...event, data: { ...event.data, output: output === undefined ? output : clip.value(output) } };
    }
    case "loop.started":
      return { ...event, data: { ...event.data, items: clip.value(event.data.items) as Json[] } };
    case "run.created": {
      const { kept, inputs, keptSteps, tried } = event.data;
      const clipped = {
        kept: kept?.map((output) => clip.value(output)),
        keptSteps: keptSteps && (clip.object(keptSteps) as KeptSteps),
        inputs: inputs && clip.object(inputs),
        tried: tried && { ...tried, values: clip.object(tried.values) },
      };
      return { ...event, data: { ...event.data, ...clipped } };
    }
    case "message.injected":
      return { ...event, data: { ...event.data, text: clip.text(event.data.text) } };
    default:
      return event;
  }
}

function clipAction(action: PlannedAction, clip: Clipper): PlannedAction {
  if (action.type === "chain") return { ...action, actions: action.actions.map((part) => clipAction(part, clip)) };
  if ("params" in action) return { ...action, params: clip.object(action.params) };
  if ("inputs" in action) return { ...action, inputs: clip.object(action.inputs) };
  if ("set" in action) return { ...action, set: clip.object(action.set) };
  if ("message" in action) return { ...action, message: clip.text(action.message) };
  return "text" in action ? { ...action, text: clip.text(action.text) } : action;
}

class Clipper {
  clipped = false;

  text(text: string): string {
    const kept = cutMiddle(text, most.textBytes);
    this.clipped ||= kept !== text;
    return kept;
  }

  object(object: JsonObject, remaining = { left: most.characters }, depth = 0): JsonObject {
    const kept: [string, Json][] = [];
    for (const key of Object.keys(object)) {
      remaining.left -= key.length;
      if (this.isFull(kept.length, remaining.left, depth)) break;
      kept.push([key, this.value(object[key] ?? null, remaining, depth + 1)]);
    }
    return Object.fromEntries(kept);
  }

  value(value: Json, remaining = { left: most.characters }, depth = 0): Json {
    remaining.left -= 8;
    if (isObject(value)) return this.object(value, remaining, depth);
    if (typeof value === "string") {
      remaining.left -= Math.min(value.length, most.textBytes);
      return this.text(value);
    }
    if (!Array.isArray(value)) return value;
    const kept: Json[] = [];
    for (const item of value) {
      if (this.isFull(kept.length, remaining.left, depth)) break;
      kept.push(this.value(item, remaining, depth + 1));
    }
    return kept;
  }

  private isFull(entries: number, left: number, depth: number): boolean {
    const full = entries === most.entries || left < 0 || depth === most.depth;
    this.clipped ||= full;
    return full;
  }
}
