import { problemWith } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import type { OnError, PlannedAction, PlannedStep } from "@/lib/core/events/planned-action";
import { checkGates } from "@/lib/core/rules/gates";
import type { Agent } from "@/lib/core/spec/agent";
import type { App } from "@/lib/core/spec/app";

export interface Setting {
  app: App;
  agent: Agent;
  tools: ToolDeclaration[];
}

export interface SimulatedStep {
  step: PlannedStep;
  fate: { type: "runs" | "asks" | "unreached" } | { type: "fails"; message: string; onError: OnError };
}

/** What would become of each step of a planned action, as far as can be told without running any. */
export function simulateAction(action: PlannedAction, setting: Setting): SimulatedStep[] {
  if (action.type !== "chain") return [{ step: action, fate: fateOf(action, setting) }];
  let isStopped = false;
  return action.actions.flatMap((part) => {
    const steps = simulateAction(part, setting);
    if (isStopped) return steps.map(({ step }): SimulatedStep => ({ step, fate: { type: "unreached" } }));
    isStopped = steps.some(
      (each) => each.fate.type === "fails" && (action.stopOnFailure || (part.type !== "chain" && isFatal(each))),
    );
    return steps;
  });
}

export function isFatal({ fate }: SimulatedStep): boolean {
  return fate.type === "fails" && (fate.onError === "raise" || fate.onError === "block");
}

function fateOf(step: PlannedStep, setting: Setting): SimulatedStep["fate"] {
  if (step.type === "broken") return { type: "fails", message: step.error, onError: step.onError };
  if (step.type !== "call") return { type: "runs" };

  const fails = (message: string) => ({ type: "fails", message, onError: step.onError }) as const;
  const tool = findTool(setting.tools, step.tool);
  if (!tool) return fails(`This app has no tool named ${step.tool}.`);
  const gate = checkGates({ ...setting, tool, by: { type: "hook" } });
  if (gate.type === "refused") return fails(gate.reason);
  // A secret is filled in only when the step runs, so arguments that hold one can't be judged here.
  const problem = step.late ? undefined : problemWith(tool, step.params);
  return problem ? fails(problem) : { type: gate.type === "ask" ? "asks" : "runs" };
}
