import { describeFields } from "@/lib/core/spec/describe";
import { anyValue, field } from "@/lib/core/spec/field";
import { pipelineSchema, templateOutput } from "@/lib/core/spec/pipeline/pipeline";
import { type StepKind, stepKinds, stepSchemas } from "@/lib/core/spec/pipeline/step";
import { approvalOutput, loopOutput } from "@/lib/core/spec/pipeline/step-outputs";
import { code, fieldTable, page } from "./markdown";

const about: Record<StepKind, string> = {
  tool: "Calls a tool, and gives what that returns. It needs `toolName`.",
  template: "Fills in `template`.",
  forEach: "Runs its `steps` for each of `items`.",
  parallel: "Runs its `steps` side by side, and gives their outputs by id.",
  approval: "Waits until a person approves `message`.",
};

const outputs = {
  tool: undefined,
  template: templateOutput,
  forEach: loopOutput(field("Result", "One item's outputs.", anyValue)),
  parallel: undefined,
  approval: approvalOutput,
};

export function pipelinePage(): string {
  return page("Pipeline file", [
    "Every key of a [pipeline](../pipelines.md). `NAME` stands for a key of your choice.",
    fieldTable(describeFields(pipelineSchema), {
      elsewhere: (_, { key }) => (key === "steps" || key === "onFailure" ? "See [Steps](#steps)." : undefined),
    }),
    "## Steps",
    "A step's `type` is one of these.",
    ...stepKinds.flatMap((kind) => [
      `### ${code(kind)}`,
      about[kind],
      fieldTable(describeFields(stepSchemas[kind])),
      ...(outputs[kind] ? [fieldTable(describeFields(outputs[kind]), { heading: "Result", isResult: true })] : []),
    ]),
  ]);
}
