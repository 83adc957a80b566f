import { z } from "zod";
import { limits } from "@/lib/core/limits";
import { field, valueMap } from "@/lib/core/spec/field";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { withSpellings } from "@/lib/core/spec/spelling";
import { inputSchema } from "./inputs";
import { type PipelineStep, stepFields, stepKindOf, stepSchema } from "./step";
import { webhookSchema } from "./webhook";

const tenYears = 315_360_000;

export { idCharacter, type PipelineStep, stepSchema } from "./step";

export const templateOutput = z.object({ text: field("Text", "The filled-in template.", z.string()) });

const timezone = field(
  "Time zone",
  "The zone that `cron` is read in, such as `Europe/Oslo`.",
  z.string().trim().optional(),
);

export const recurrenceSchema = z.strictObject({
  everySeconds: field(
    "Every",
    "Seconds from one run to the next.",
    z.int().min(limits.intervalSeconds).max(tenYears).optional(),
  ),
  cron: field("Cron", "Five fields, such as `0 8 * * 1-5`. In UTC unless `timezone` is set.", z.string().optional()),
  timezone,
  maxRuns: field("Max runs", "The schedule ends after this many runs.", z.int32().min(1).optional()),
});

export const timingSchema = z.strictObject({
  delaySeconds: field("Delay", "Seconds until the first run.", z.number().min(0).max(tenYears).optional()),
  runAt: field(
    "First run",
    "When the first run is, with its offset, such as `2030-01-31T08:00:00Z`.",
    z.iso
      .datetime({ offset: true, error: "`runAt` takes a time and an offset, as in `2030-01-31T08:00:00Z`." })
      .optional(),
  ),
  recurrence: field("Recurrence", "Repeats it, by `everySeconds` or by `cron`.", recurrenceSchema.optional()),
  timezone: timezone.meta({ title: "Time zone", description: "The same as `recurrence.timezone`." }),
});

const about = {
  name: field("Name", "What its runs are called.", z.string().trim().max(200).optional()),
  description: field("Description", "What it is for.", z.string().optional()),
  appId: field("App", "An app whose tools the steps may also call. An agent has its own app's.", z.string().optional()),
};

const inputs = field(
  "Inputs",
  "Values that a run is given, by name. Steps read them as `{{inputs.NAME}}`.",
  z.record(z.string(), inputSchema).optional(),
);

const trigger = field(
  "Trigger",
  "What else starts a run, besides a person, a schedule and a hook.",
  z
    .strictObject({
      webhook: field("Webhook", "Takes the inputs at `/api/v1/pipelines/NAME/inbound`.", webhookSchema.optional()),
    })
    .optional(),
);

const stepsHelp = "Run in order. The first failure skips the rest.";
const onFailureHelp = "Steps that run after a failure. They also read `{{error.step}}` and `{{error.message}}`.";

export const pipelineSchema = withSpellings(
  z.strictObject({
    ...about,
    inputs,
    trigger,
    ...timingSchema.shape,
    steps: field("Steps", stepsHelp, z.array(stepSchema).min(1)),
    onFailure: field("On failure", onFailureHelp, z.array(stepSchema).optional()),
  }),
  { unknownKeys: "error", ignored: ["$schema"] },
);

// Not every model provider takes a schema that refers to itself, so the tools spell out only the outermost steps.
const plainSteps = z.array(valueMap).optional();
const outermostStep = stepFields.extend({
  steps: field("Steps", "The steps of a `forEach` or a `parallel`, in the same form as this one.", plainSteps),
});
const toolSteps = {
  steps: field("Steps", stepsHelp, z.array(outermostStep).min(1)),
  onFailure: field("On failure", onFailureHelp, plainSteps),
};

/** The arguments of the tools that run and schedule a pipeline. `readPipeline` checks the rest. */
export const runArguments = z.strictObject({ ...about, inputs, ...toolSteps });
export const scheduleArguments = z.strictObject({ ...about, inputs, ...timingSchema.shape, ...toolSteps });

export const pipelineDialect: FileFormat = { schema: pipelineSchema };

export type Pipeline = z.output<typeof pipelineSchema>;
export type Timing = z.output<typeof timingSchema>;

export function isTemplate(step: PipelineStep): boolean {
  return stepKindOf(step) === "template";
}
