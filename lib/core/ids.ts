import { customAlphabet } from "nanoid";
import type { HookEvent } from "@/lib/core/spec/hooks/events";

const randomPart = customAlphabet("0123456789abcdefghijkmnpqrstuvwxyz", 16);

/** An id that says what it names, such as `ses_4k0…`. */
export function newId(prefix: string): string {
  return `${prefix}_${randomPart()}`;
}

/** `stem`, or the first of `stem_2`, `stem_3` and so on that is not among `taken`. */
export function freeName(stem: string, taken: Iterable<unknown>, separator = "_"): string {
  const names = taken instanceof Set ? taken : new Set(taken);
  let name = stem;
  for (let count = 2; names.has(name); count++) name = `${stem}${separator}${count}`;
  return name;
}

// What follows is the only code that reads anything out of an id that Sluice has made. Each fact is stored nowhere
// else: a stream has no column for its kind, and an event doesn't name the request or the step behind a call. Stored
// events are never rewritten, so these formats must not change. Give any new fact a field of its own.

/** The prefix that an id was made with. A stream's is its kind: `ses` for a chat, `run`, or `chn` for a channel. */
export const prefixOf = (id: string) => id.split("_", 1)[0] ?? "";
export const runIdPrefix = "run_";
export const isRunId = (id: string) => id.startsWith(runIdPrefix);
export const isScheduleId = (id: string) => id.startsWith("sch_");
export const isChatId = (value: unknown): value is string => typeof value === "string" && /^ses_\w+$/.test(value);

/** The outside agent's request that led to a plan, an action or a hook's call, whose id is `REQUEST:…`. */
export const requestIdOf = (id: string) => id.split(":", 1)[0] ?? "";

/** The rest of such an id. An agent's machine and the server agree on it, though each makes its own request id. */
export const withoutRequestId = (id: string) => id.slice(id.indexOf(":") + 1);

/** Whether this hook event is among the causes of an event, action or call. An id starts with the ids of its causes. */
export const followsEvent = (id: string, event: HookEvent) => id.includes(`:${event}`);

/** The id of the hook's whole action that a step belongs to. A step of a chain has `#N` after it. */
export const wholeActionIdOf = (id: string) => id.replace(/(#\d+)+$/, "");

/** The path of the pipeline step behind a call or an action, whose id is `PATH~…`. It is empty for any other id. */
export const stepPathOf = (id: string) => id.slice(0, Math.max(id.indexOf("~"), 0));
