import { z } from "zod";
import { isBigInteger } from "@/lib/core/big-integers";
import { inputShapeOf, paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { coerce } from "@/lib/core/spec/reader/coerce";
import { childOf, type Draft, textOf, typedTextOf } from "@/lib/core/spec/reader/draft";
import { shapeOf } from "@/lib/core/spec/reader/shape";

/** Reads each step's arguments as its tool declares them, so that `limit: "5"` is 5 and `title: 1.10` is "1.10". */
export function conformArgs(file: Draft, tools: ToolDeclaration[]): Draft {
  return conformInputs(conformSteps(conformSteps(file, "steps", tools), "onFailure", tools));
}

function conformSteps(holder: Draft, key: string, tools: ToolDeclaration[]): Draft {
  return changeEntry(holder, key, (steps) =>
    steps.type === "list" ? { ...steps, items: steps.items.map((step) => conformStep(step, tools)) } : steps,
  );
}

const scalarInputs = new Map<string | undefined, z.ZodType>([
  ["string", z.string()],
  ["number", z.number()],
  ["boolean", z.boolean()],
]);

/** An input's default is read as its type in the same way. */
function conformInputs(file: Draft): Draft {
  const conformed = (input: Draft) =>
    changeEntry(input, "default", (value) => asDeclared(value, scalarInputs.get(textOf(childOf(input, "type")))));
  return changeEntry(file, "inputs", (inputs) =>
    inputs.type === "map"
      ? { ...inputs, entries: inputs.entries.map((each) => ({ ...each, value: conformed(each.value) })) }
      : inputs,
  );
}

function conformStep(step: Draft, tools: ToolDeclaration[]): Draft {
  const tool = findTool(tools, textOf(childOf(step, "toolName"))?.trim() ?? "");
  return tool
    ? changeEntry(step, "args", (args) => asDeclared(args, inputShapeOf(tool), tool))
    : conformSteps(step, "steps", tools);
}

/** Only the outermost keys have other spellings, so only they are given the `tool`. */
function asDeclared(draft: Draft, schema: z.core.$ZodType | undefined, tool?: ToolDeclaration): Draft {
  const shape = schema && shapeOf(schema);
  // A big integer stays as its digits, which `fitParams` turns into a number without rounding.
  if (isBigInteger(textOf(draft) ?? "")) return draft;
  const mayBeText = shape?.type === "union" && shape.options.some((option) => shapeOf(option).type === "string");
  if (mayBeText && draft.type === "scalar") return { ...draft, value: typedTextOf(draft) ?? draft.value };
  // With no key, `30s` stays as it is: a tool's `timeout` may be in any unit.
  if (shape && draft.type === "scalar") return { ...draft, value: coerce(draft, shape, "") };
  if (shape?.type === "list" && draft.type === "list") {
    return { ...draft, items: draft.items.map((item) => asDeclared(item, shape.of)) };
  }
  if ((shape?.type !== "object" && shape?.type !== "record") || draft.type !== "map") return draft;
  const schemaOf = (key: string) =>
    shape.type === "object" ? (shape.fields.get(paramName(tool, key).toLowerCase())?.schema ?? shape.rest) : shape.of;
  const entries = draft.entries.map((each) => ({ ...each, value: asDeclared(each.value, schemaOf(each.key)) }));
  return { ...draft, entries };
}

function changeEntry(map: Draft, key: string, change: (value: Draft) => Draft): Draft {
  if (map.type !== "map") return map;
  const entries = map.entries.map((each) => (each.key === key ? { ...each, value: change(each.value) } : each));
  return { ...map, entries };
}
