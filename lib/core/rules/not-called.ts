import { outsideTool } from "@/lib/core/agents/outside-tools";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { TurnCall } from "@/lib/core/events/turn-calls";
import { matchCommand } from "@/lib/core/meaning/match/match-command";
import { meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import type { PlanState } from "./moment";
import { matchesTool } from "./tool-matcher";

type NotCalled = Extract<Condition, { type: "not_called" }>;

/** Whether the turn lacks the call that the condition names, and the reason in words. */
export function testNotCalled(condition: NotCalled, state: PlanState): { holds: boolean; reason: string } {
  const { tools = [], commands = [], after = [] } = condition;
  const isTo = (patterns: string[], { tool }: TurnCall) =>
    [findTool(state.tools, tool), outsideTool(tool)].some((known) => known && matchesTool(patterns, known));
  const runsCommand = ({ command }: TurnCall) =>
    command !== undefined && matchCommand(meaningOfCommand(command, state.facts), { match: commands }).holds;

  const wanted = [...commands, ...tools].join(" | ");
  for (const call of (state.turnCalls ?? []).toReversed()) {
    if (isTo(tools, call) || runsCommand(call)) return { holds: false, reason: `the agent has called ${wanted}` };
    if (isTo(after, call)) return { holds: true, reason: `the agent has not called ${wanted} since ${call.tool}` };
  }
  const [holds, lacking] = after.length > 0 ? [false, after.join(" | ")] : [true, wanted];
  return { holds, reason: `the agent has not called ${lacking} in this turn` };
}
