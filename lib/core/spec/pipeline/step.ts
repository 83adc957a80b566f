import { z } from "zod";
import { limits } from "@/lib/core/limits";
import { approversField } from "@/lib/core/spec/approvers";
import { anyValue, field, valueMap } from "@/lib/core/spec/field";

/** Any one character of a step's id, for a pattern with the `u` flag. */
export const idCharacter = String.raw`[\p{L}\p{M}\p{N}_-]`;
export const wholeId = new RegExp(`^${idCharacter}{1,64}$`, "u");

// As a `regex` this would reach the tool's JSON Schema, where not every model provider can read `\p`.
const stepId = z
  .string()
  .trim()
  .refine((id) => wholeId.test(id), "A step's id is up to 64 letters, digits, `_` or `-`.");

export const stepKinds = ["tool", "template", "forEach", "parallel", "approval"] as const;
export type StepKind = (typeof stepKinds)[number];

/** Every key of a step but the `steps` inside it. */
export const stepFields = z.strictObject({
  id: field("Id", "Later steps read this one's output as `{{steps.ID.FIELD}}`.", stepId),
  type: field("Type", "The kind of step. It calls a tool unless this is set.", z.enum(stepKinds).optional()),
  if: field("Only if", "The step is skipped unless this holds, as in `steps.read.count > 0`.", z.string().optional(), {
    holds: "expression",
  }),
  toolName: field("Tool", "The tool to call.", z.string().trim().optional(), { holds: "tool" }),
  args: field("Arguments", "The tool's arguments, which may read earlier steps.", valueMap.optional(), {
    holds: "tool-params",
  }),
  retries: field(
    "Retries",
    "How often to try again when the tool fails. Unless set, a scheduled run retries only a temporary failure.",
    z.int().min(0).max(limits.stepRetries).optional(),
  ),
  template: field(
    "Template",
    "Text that may read earlier steps. It becomes the output `text`.",
    z.string().optional(),
    {
      holds: "template",
    },
  ),
  items: field(
    "Items",
    "The list that a `forEach` goes through. Its steps read `{{item}}` and `{{index}}`.",
    anyValue.optional(),
    { holds: "template" },
  ),
  concurrency: field(
    "Concurrency",
    "How many items or branches run at once. Unless set, one item, or every branch.",
    z.int().min(1).max(limits.stepConcurrency).optional(),
  ),
  continueOnError: field(
    "Continue on error",
    "Goes on after an item or a branch fails. Unless set, the first failure fails the step.",
    z.boolean().optional(),
  ),
  message: field("Message", "What an `approval` asks. It may read earlier steps.", z.string().optional(), {
    holds: "template",
  }),
  approvers: approversField,
  timeout: field(
    "Timeout",
    "Seconds after which the step fails, or a time such as `10m` or `3d`. An approval waits a day unless set.",
    z.number().positive().max(limits.stepTimeoutSeconds).optional(),
  ),
});

export type PipelineStep = z.output<typeof stepFields> & { steps?: PipelineStep[] };

const innerSteps: z.ZodType<PipelineStep[]> = z.lazy(() => z.array(stepSchema));

/** One shape for every kind of step, since a step needn't say its `type`. `stepKindOf` tells them apart. */
export const stepSchema = stepFields.extend({
  steps: field("Steps", "What a `forEach` runs for each item, or a `parallel` side by side.", innerSteps.optional()),
});

const common = { id: true, if: true } as const;
const group = { concurrency: true, continueOnError: true, timeout: true } as const;

/** The keys that each kind of step takes, apart from `type` and the `steps` of a group. */
export const stepSchemas = {
  tool: stepFields.pick({ ...common, toolName: true, args: true, retries: true, timeout: true }),
  template: stepFields.pick({ ...common, template: true }),
  forEach: stepFields.pick({ ...common, items: true, ...group }),
  parallel: stepFields.pick({ ...common, ...group }),
  approval: stepFields.pick({ ...common, message: true, approvers: true, timeout: true }),
} satisfies Record<StepKind, z.ZodObject>;

export function stepKindOf({ type, toolName, template }: PipelineStep): StepKind {
  return type ?? (template !== undefined && toolName === undefined ? "template" : "tool");
}

/** Whether the step holds other steps. */
export function isGroup({ type }: PipelineStep): boolean {
  return type === "forEach" || type === "parallel";
}
