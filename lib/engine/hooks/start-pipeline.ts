import { SluiceError } from "@/lib/core/errors";
import type { PlannedStep } from "@/lib/core/events/planned-action";
import { asText, type JsonObject, valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { type Inputs, resolveInputs } from "@/lib/core/spec/pipeline/inputs";
import { storable } from "@/lib/core/text";
import { appDeleted, type Context } from "@/lib/engine/context/context";
import type { NewRun } from "@/lib/store/pipelines/runs";
import { findPipelineOfApp, loadSaved } from "@/lib/store/pipelines/saved-pipelines";

/** The run that a `run_pipeline` action asks for. Throws an error for the user if it can't start. */
export async function runForHook(
  { name, inputs: given }: Extract<PlannedStep, { type: "run_pipeline" }>,
  hookId: string,
  { session: { appId }, origin, log, isAppDeleted }: Context,
): Promise<NewRun> {
  if (isAppDeleted()) throw new SluiceError("not_found", appDeleted);
  const hookDepth = (origin.hookDepth ?? 0) + 1;
  if (hookDepth > limits.hookRunDepth) {
    throw new SluiceError(
      "too_large",
      `The pipeline "${name}" was not started: hooks and pipelines may start each other ${limits.hookRunDepth} deep ` +
        `at most. Give the hook ${hookId} a condition that the pipeline's own calls don't meet.`,
    );
  }
  const saved = await findPipelineOfApp(appId, storable(name));
  if (!saved) {
    const advice = "Save it under Pipelines, as an admin who has also saved this app.";
    throw new SluiceError("not_found", `There is no pipeline "${name}". ${advice}`);
  }
  const { pipeline, run } = await loadSaved(saved);
  const inputs = resolveInputs(pipeline.inputs, withTextWhereDeclared(pipeline.inputs, given));
  return { ...run, inputs, trigger: "hook", hook: { hookId, appId, streamId: log.id }, hookDepth };
}

/** A placeholder keeps its value's type, and as with a tool's parameters, an input that wants text gets it as text. */
function withTextWhereDeclared(declared: Inputs = {}, given: JsonObject): JsonObject {
  const wantsText = (name: string) => valueAt(declared as JsonObject, [name, "type"]) === "string";
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, value !== null && wantsText(name) ? asText(value) : value]),
  );
}
