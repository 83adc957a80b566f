import type { JsonObject } from "@/lib/core/json";
import type { AgentEvent } from "./adapter";

/**
 * The seconds that an agent waits for a hook. This is longer than `sluice hook` waits for the server, since an agent
 * that times out first runs the call.
 */
export const hookTimeout = 35;

/** Entries in the form that several agents share: for each event, a group of one command. */
export function commandGroups(events: Record<string, AgentEvent["type"]>, command: string, options: JsonObject = {}) {
  const groups = Object.entries(events).map(([name, type]): [string, JsonObject] => [
    name,
    // Only exit code 2 blocks a call, and a shell that can't find the command would give another.
    { hooks: [{ type: "command", command: type === "call" ? `${command} || exit 2` : command, ...options }] },
  ]);
  return Object.fromEntries(groups);
}

/** Settings with a line for each event, which is easier to merge into a file by hand than a page of brackets. */
export function textToPaste(entries: Record<string, JsonObject>, others: JsonObject = {}): string {
  const first = Object.entries(others).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const lines = Object.entries(entries).map(([name, entry]) => `    "${name}": ${JSON.stringify([entry])}`);
  return `{\n${first.join("")}  "hooks": {\n${lines.join(",\n")}\n  }\n}`;
}
