import { canonicalParams, fitParams, paramAt, paramName } from "@/lib/core/catalog/params";
import { findTool } from "@/lib/core/catalog/toolbox";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import type { OnError, Placement, PlannedStep } from "@/lib/core/events/planned-action";
import type { JsonObject } from "@/lib/core/json";
import type { Step } from "@/lib/core/spec/hooks/hook";
import { destinationOf } from "@/lib/core/spec/hooks/steps";
import { type RenderBudget, Renderer } from "@/lib/core/template/render";
import { type Moment, type PlanState, scopeOf } from "./moment";
import { renderDiagnose } from "./render-diagnose";

export const noServerValues =
  "A command on the agent's machine can't read the server's secrets, environment or folders. " +
  "Use `{{session.project}}`, or a shell variable such as `$HOME`.";

/** Fills in one step's placeholders. `missing` lists those that found nothing. */
export function renderStep(
  step: Step,
  hookId: string,
  moment: Moment,
  state: PlanState,
  allowance?: RenderBudget,
): { step: PlannedStep; missing: string[] } {
  const render = new Renderer(scopeOf(moment, state), allowance);
  try {
    const planned = fill(step, render, { hookId, moment, state });
    return { step: render.late.length > 0 ? { ...planned, late: render.late } : planned, missing: render.missing };
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return { step: { type: "broken", error: error.message, onError: onErrorOf(step, moment) }, missing: [] };
  }
}

function onErrorOf(step: Step, { event }: Moment): OnError {
  if ("on_error" in step && step.on_error) return step.on_error;
  if (event === "tool_start") return "block";
  return step.type === "pipe" ? "ignore" : "log";
}

function fill(
  step: Step,
  render: Renderer,
  context: { hookId: string; moment: Moment; state: PlanState },
): PlannedStep {
  const { hookId, moment, state } = context;
  const call = (params: JsonObject, literal: JsonObject = {}) => {
    const name = destinationOf(step) ?? "";
    const tool = findTool(state.tools, name);
    const fixed = canonicalParams(tool, literal);
    const templates = Object.entries(canonicalParams(tool, params)).filter(([key]) => !Object.hasOwn(fixed, key));
    const rendered = render.value(Object.fromEntries(templates), ["params"]) as JsonObject;
    const fitted = fitParams(tool, { ...rendered, ...fixed }, step.typed);
    return { type: "call", tool: tool?.id ?? name, params: fitted, onError: onErrorOf(step, moment) } as const;
  };
  // The counts go in first, so that braces inside a value are never read as one of them.
  const counted = (template: string, field: string) =>
    render.text(
      template.replace(/(?<!\{)\{(turn|tokens|tools|messages)\}(?!\})/g, (_, name: "turn") =>
        String(state.counts[name]),
      ),
      [field],
    );

  switch (step.type) {
    case "pipe":
      return call(step.map, step.extra);
    case "module_action":
      return call(step.params);
    case "module_action_inject": {
      const prefix = render.text(step.prefix, ["tell", "prefix"]);
      return { ...call(step.params), tell: { role: step.role, prefix, always: step.format === "always" } };
    }
    case "shell": {
      const command = render.command(step.command, ["params", "command"]);
      const timeout: { timeout: number } | Record<never, never> = step.timeout ? { timeout: step.timeout } : {};
      const planned = { ...call(step.cwd === undefined ? {} : { cwd: step.cwd }, { command, ...timeout }), ...timeout };
      if (step.run_on !== "agent") return planned;
      if (render.late.length > 0) throw new SluiceError("invalid", noServerValues);
      return { ...planned, tool: "shell.bash", runOn: "agent" };
    }
    case "lsp_diagnose":
      return renderDiagnose(step, moment, onErrorOf(step, moment));
    case "gate":
      return {
        type: "gate",
        allow: step.allow,
        reason: render.text(step.reason ?? `The hook ${hookId} forbids this.`, ["reason"]),
      };
    case "ask": {
      const reason = render.text(step.reason ?? `The hook ${hookId} asks for approval.`, ["reason"]);
      return { type: "ask", reason, ...(step.approvers && { approvers: step.approvers }) };
    }
    case "transform_params": {
      const tool = moment.call?.tool;
      const declared = tool && !tool.runByClient ? findTool(state.tools, tool.id) : undefined;
      const defaults = Object.entries(step.defaults).filter(
        ([key]) => paramAt(tool, moment.call?.params ?? {}, [key]) === undefined,
      );
      const set = render.value(canonicalParams(tool, { ...Object.fromEntries(defaults), ...step.set }), [
        "set",
      ]) as JsonObject;
      return {
        type: "rewrite_params",
        set: fitParams(declared, set, step.typed),
        remove: step.remove.map((key) => paramName(tool, key)),
      };
    }
    case "transform_result":
      return {
        type: "rewrite_result",
        set: render.value(step.set, ["set"]) as JsonObject,
        remove: step.remove,
        ...(step.append_to_result && { append: render.text(step.append_to_result, ["append"]) }),
        ...(step.inject_note && { note: render.text(step.inject_note, ["note"]) }),
        redactions: 0,
      };
    case "inject_message": {
      const text = render.text(step.content, ["text"]);
      const placement = placementOf(step);
      const role =
        placement === "system_prompt" ? "system" : placement === "user_message" ? "user" : (step.role ?? "user");
      return { type: "inject", role, placement, text: text.trim() === "" ? (step.placeholder ?? "") : text };
    }
    case "compact_context":
      return { ...step, type: "compact" };
    case "run_pipeline": {
      const inputs = render.value(step.inputs, ["inputs"]) as JsonObject;
      return { type: "run_pipeline", name: step.name, inputs, onError: onErrorOf(step, moment) };
    }
    case "notify":
      return { ...step, title: counted(step.title ?? hookId, "title"), message: counted(step.message, "message") };
    case "log":
      return { ...step, message: counted(step.message, "message") };
  }
}

function placementOf({ strategy, role, position }: Extract<Step, { type: "inject_message" }>): Placement {
  if (strategy === "system") return "system_prompt";
  return strategy === "new_message" || (strategy === "auto" && role) ? position : "user_message";
}
