import { matchedTools } from "@/lib/core/catalog/source-fields";
import type { Ability } from "@/lib/core/catalog/tool";
import { type Hook, stepsOf } from "@/lib/core/spec/hooks/hook";
import { agents } from "./agents";
import { outsideTool } from "./outside-tools";

/** What happens when a hook needs an ability that the agent lacks. Each text follows the agent's name. */
const consequences: Record<Ability, string> = {
  ask: "can't ask. The call is refused, with a link to approve it once.",
  "remove arguments": "can't drop an argument. The call is refused.",
  "replace its own tools' results": "can replace only an MCP tool's result. The model reads any other as it was.",
  "refuse a prompt": "can't refuse a message. It reaches the model.",
  "be sent back to work": "can't be sent back to work.",
  "take context with a prompt": "can't take text with a message. It comes with the next tool result.",
  "take context with a call": "can't take text before a call. It comes with the next tool result.",
  "say that it needs input": "can't report this event.",
};

/** A sentence for each thing in a hook that some outside agents can't honour, which names those agents. */
export function limitsOnHook(hook: Hook): string[] {
  const lacking = [...new Set(needsOf(hook))].flatMap((ability) => {
    const names = agents.filter(({ cannot }) => cannot.includes(ability)).map(({ name }) => name);
    return names.length > 0 ? `${inWords(names)} ${consequences[ability]}` : [];
  });
  return [...lacking, ...rewriteLimits(hook)];
}

function needsOf({ on, action }: Hook): Ability[] {
  const ofSteps = stepsOf(action).flatMap((step): Ability | [] => {
    if (step.type === "ask") return "ask";
    if (step.type === "transform_params") return step.remove.length > 0 ? "remove arguments" : [];
    if (step.type === "transform_result") return "replace its own tools' results";
    const isRefusal = step.type === "gate" && !step.allow;
    const isContext = step.type === "inject_message" || step.type === "module_action_inject";
    if (on === "stop") return isRefusal || isContext ? "be sent back to work" : [];
    if (isRefusal) return on === "turn_start" ? "refuse a prompt" : [];
    if (!isContext) return [];
    return on === "turn_start" ? "take context with a prompt" : on === "tool_start" ? "take context with a call" : [];
  });
  return on === "needs_input" ? ["say that it needs input", ...ofSteps] : ofSteps;
}

function rewriteLimits({ condition, action }: Hook): string[] {
  const changed = stepsOf(action).flatMap((step) =>
    step.type === "transform_params" ? [...Object.keys({ ...step.set, ...step.defaults }), ...step.remove] : [],
  );
  if (changed.length === 0) return [];
  return agents.flatMap((agent) => {
    const limited = Object.entries(agent.tools).filter(
      ([, { rewritable }]) => rewritable && changed.some((param) => !rewritable.includes(param)),
    );
    const affected = limited
      .map(([own]) => own)
      .filter((own) => matchedTools(condition, [outsideTool(own, agent)]).length > 0);
    return affected.length > 0
      ? `${agent.name} can't take this rewrite of ${inWords(affected)}. The call is refused.`
      : [];
  });
}

function inWords(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}
