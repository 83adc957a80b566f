import type { z } from "zod";
import { fieldsOfValue, type SourceField } from "@/lib/core/catalog/source-fields";
import { type Json, valueAt } from "@/lib/core/json";
import type { Input } from "@/lib/core/spec/pipeline/inputs";
import type { Pipeline, PipelineStep } from "@/lib/core/spec/pipeline/pipeline";
import { outputSchemaOf } from "@/lib/core/spec/pipeline/step-outputs";
import type { PlacedStep } from "@/lib/core/spec/pipeline/step-tree";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { itemsPathOf, stepNamed } from "./follow-renames";
import { toolOfStep } from "./read-unchecked";
import { type Samples, valuesAt } from "./step-samples";

/** The output fields that later steps read most often. */
const mainKeys = ["text", "stdout", "content", "body", "image.id", "id"];

/** The label that forms show for each type of input. */
export const inputTypeWords: Record<Input["type"], string> = {
  string: "text",
  number: "number",
  boolean: "true or false",
  array: "list",
  object: "map",
};

/** What can be read of a step's output, the likeliest first. `output` is one from a run, for samples. */
export function outputFields(step: PipelineStep, output: Json | undefined): SourceField[] {
  const root = `steps.${step.id}`;
  const fields = fieldsBelow(root, step.id, outputSchemaOf(step, toolOfStep), output);
  const asked = step.args?.outputSchema ? fields.filter(({ path }) => path.startsWith(`${root}.data.`)) : [];
  const main = mainKeys.flatMap((key) => fields.filter(({ path }) => path === `${root}.${key}`)).slice(0, 1);
  const first = [...asked, ...main];
  return [...first.map((field) => ({ ...field, isRare: false })), ...fields.filter((field) => !first.includes(field))];
}

/** What a step can read: its loop's item, the failure that it follows, the steps before it, nearest first, and inputs. */
export function sourcesAt(pipeline: Pipeline, placed: PlacedStep, samples: Samples): SourceField[] {
  const { outputs, values } = valuesAt(pipeline, placed, samples);
  const loops = placed.groups.filter(({ type }) => type === "forEach");
  const items = loops.toReversed().flatMap((loop, distance) => {
    const [prefix, group] = distance === 0 ? ["", "This item"] : [`steps.${loop.id}.`, `Item of ${loop.id}`];
    const item = valueAt(outputs.get(loop.id), ["item"]);
    return [
      ...fieldsBelow(`${prefix}item`, group, itemSchemaOf(loop, placed), item),
      source(`${prefix}item`, "Whole item", group, { type: "any value", sample: item }),
      source(`${prefix}index`, "Index", group, { type: "number", description: "The item's place, from 0." }),
    ];
  });
  const failure = [
    source("error.message", "Message", "The failure", { description: "Why the run failed." }),
    source("error.step", "Step", "The failure", { description: "The step that failed." }),
  ];
  const steps = placed.earlier
    // The branches of a parallel group are listed by their own ids.
    .filter(({ step }) => step.type !== "parallel" && stepNamed(step.id, placed) === step)
    .toReversed()
    .flatMap(({ step, mayBeSkipped }) =>
      outputFields(step, outputs.get(step.id)).map((field) =>
        mayBeSkipped ? { ...field, placeholder: `{{${field.path} ?? ''}}` } : field,
      ),
    );
  const inputs = Object.entries(pipeline.inputs ?? {}).flatMap(([name, { type, description = "" }]) => {
    const sample = valueAt(values, ["inputs", name]);
    const inner = fieldsBelow(`inputs.${name}`, "Inputs", undefined, sample);
    return [
      source(`inputs.${name}`, name, "Inputs", { type: inputTypeWords[type], description, sample }),
      ...inner.map((field) => ({ ...field, title: `${name}.${field.title}`, isRare: true })),
    ];
  });
  return [...items, ...(placed.isOnFailure ? failure : []), ...steps, ...inputs];
}

/** Those of the fields that a loop can go through. */
export function listsAmong(sources: SourceField[]): SourceField[] {
  return sources
    .filter(({ type, sample }) => type.startsWith("list") || Array.isArray(sample))
    .map((field) => ({ ...field, placeholder: `{{${field.path}}}`, isRare: false }));
}

function source(path: string, title: string, group: string, more: Partial<SourceField>): SourceField {
  const plain = { description: "", type: "text", sample: undefined, isRare: false };
  return { ...plain, path, placeholder: `{{${path}}}`, title, group, ...more };
}

function fieldsBelow(root: string, group: string, schema: z.core.$ZodType | undefined, value: Json | undefined) {
  return fieldsOfValue(schema, value, root).map((field) => {
    const within = field.path.slice(root.length + 1).split(".");
    return source(field.path, field.title, group, {
      ...field,
      sample: valueAt(value, within),
      isRare: within.length > 1,
    });
  });
}

/** The declared shape of a loop's items, which is known before any run where the list is a step's output. */
function itemSchemaOf(loop: PipelineStep, reader: PlacedStep): z.core.$ZodType | undefined {
  const [root, ...path] = itemsPathOf(loop) ?? [];
  const outer = reader.groups.slice(0, reader.groups.indexOf(loop)).findLast(({ type }) => type === "forEach");
  if (root === "item") return outer && schemaAt(itemSchemaOf(outer, reader), [...path, "0"]);
  const step = root === "steps" ? stepNamed(path[0], reader) : undefined;
  return step && schemaAt(outputSchemaOf(step, toolOfStep), [...path.slice(1), "0"]);
}

function schemaAt(root: z.core.$ZodType | undefined, path: string[]): z.core.$ZodType | undefined {
  return path.reduce((schema, key) => {
    const shape = schema && shapeOf(schema);
    if (shape?.type === "object") return shape.fields.get(key.toLowerCase())?.schema;
    return shape?.type === "list" ? shape.of : undefined;
  }, root);
}
