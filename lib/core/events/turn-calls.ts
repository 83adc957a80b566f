import type { JsonObject } from "@/lib/core/json";
import { cutMiddle } from "@/lib/core/text";

/** As much of a call that has run as the `not_called` condition reads. */
export interface TurnCall {
  tool: string;
  command?: string;
}

const mostCalls = 200;
const commandBytes = 4096;

/** A turn's calls with one more. Of calls that are the same only the latest is kept, so a long turn's list stays short. */
export function withTurnCall(calls: TurnCall[], tool: string, params: JsonObject): TurnCall[] {
  const command = typeof params.command === "string" ? cutMiddle(params.command, commandBytes) : undefined;
  const others = calls.filter((call) => call.tool !== tool || call.command !== command);
  return [...others.slice(1 - mostCalls), { tool, command }];
}
