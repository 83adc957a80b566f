import type { JsonObject } from "@/lib/core/json";
import { cutMiddle } from "@/lib/core/text";

/** The parts of a finished call that the `not_called` condition reads. */
export interface TurnCall {
  tool: string;
  command?: string;
}

const mostCalls = 200;
const commandBytes = 4096;

/** Appends a call to a turn's calls. An earlier identical call is dropped, so a long turn's list stays short. */
export function withTurnCall(calls: TurnCall[], tool: string, params: JsonObject): TurnCall[] {
  const command = typeof params.command === "string" ? cutMiddle(params.command, commandBytes) : undefined;
  const others = calls.filter((call) => call.tool !== tool || call.command !== command);
  return [...others.slice(1 - mostCalls), { tool, command }];
}
