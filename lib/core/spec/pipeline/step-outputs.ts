import { z } from "zod";
import { sendInstructions } from "@/lib/core/catalog/agent-tools";
import { shapeFromJson } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isObject } from "@/lib/core/json";
import { anyValue, field } from "@/lib/core/spec/field";
import { templateOutput } from "./pipeline";
import { type PipelineStep, stepKindOf } from "./step";
import { stepsInScope } from "./step-tree";

export const approvalOutput = z.object({
  approved: field("Approved", "Always true, since any other answer fails the step.", z.boolean()),
  by: field("By", "The address of the person who approved.", z.string()),
  reason: field("Reason", "What they wrote, if anything.", z.string()),
});

const itemError = z.object({
  index: field("Index", "The item's place, from 0.", z.int()),
  step: field("Step", "The path of the step that failed.", z.string()),
  message: field("Message", "Why it failed.", z.string()),
});

export function loopOutput<Result extends z.ZodType>(result: Result) {
  return z.object({
    text: field("Text", "The `text` of each item's last step, one to a line. Skipped ones are left out.", z.string()),
    count: field("Count", "How many items there were.", z.int()),
    results: field("Results", "For each item in order, its steps' outputs by id.", z.array(result)),
    failed: field("Failed", "How many items failed.", z.int()),
    errors: field("Errors", "One for each item that failed.", z.array(itemError)),
  });
}

/** The shape of what a step gives, where that is known. `toolOf` finds the tool of a tool step. */
export function outputSchemaOf(
  step: PipelineStep,
  toolOf: (step: PipelineStep) => ToolDeclaration | undefined,
): z.ZodType | undefined {
  const byId = () => {
    const inner = stepsInScope(step.steps ?? []);
    return z.object(Object.fromEntries(inner.map((each) => [each.id, outputSchemaOf(each, toolOf) ?? anyValue])));
  };
  switch (stepKindOf(step)) {
    case "template":
      return templateOutput;
    case "approval":
      return approvalOutput;
    case "forEach":
      return loopOutput(byId());
    case "parallel":
      return byId();
    case "tool": {
      const tool = toolOf(step);
      const asked = tool?.id === sendInstructions.id ? step.args?.outputSchema : undefined;
      const data = isObject(asked) && shapeFromJson(asked);
      return data ? sendInstructions.output.extend({ data }) : tool?.output;
    }
  }
}
