import { z } from "zod";
import { isBigInteger } from "@/lib/core/big-integers";
import { inputShapeOf, paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { coerce } from "@/lib/core/spec/reader/coerce";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { childOf, type Tree, textOf, typedTextOf } from "@/lib/core/spec/reader/tree";

/** Reads each step's arguments as its tool declares them, so that `limit: "5"` is 5 and `title: 1.10` is "1.10". */
export function conformArgs(file: Tree, tools: ToolDeclaration[]): Tree {
  return conformInputs(conformSteps(conformSteps(file, "steps", tools), "onFailure", tools));
}

function conformSteps(holder: Tree, key: string, tools: ToolDeclaration[]): Tree {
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
function conformInputs(file: Tree): Tree {
  const conformed = (input: Tree) =>
    changeEntry(input, "default", (value) => asDeclared(value, scalarInputs.get(textOf(childOf(input, "type")))));
  return changeEntry(file, "inputs", (inputs) =>
    inputs.type === "map"
      ? { ...inputs, entries: inputs.entries.map((each) => ({ ...each, value: conformed(each.value) })) }
      : inputs,
  );
}

function conformStep(step: Tree, tools: ToolDeclaration[]): Tree {
  const tool = findTool(tools, textOf(childOf(step, "toolName"))?.trim() ?? "");
  return tool
    ? changeEntry(step, "args", (args) => asDeclared(args, inputShapeOf(tool), tool))
    : conformSteps(step, "steps", tools);
}

/**
 * Coerces a value to its schema's types. `tool` is passed only at the top level, since only those keys have aliases.
 */
function asDeclared(tree: Tree, schema: z.core.$ZodType | undefined, tool?: ToolDeclaration): Tree {
  const shape = schema && shapeOf(schema);
  // A big integer stays as its digits, which `fitParams` turns into a number without rounding.
  if (isBigInteger(textOf(tree) ?? "")) return tree;
  const mayBeText = shape?.type === "union" && shape.options.some((option) => shapeOf(option).type === "string");
  if (mayBeText && tree.type === "scalar") return { ...tree, value: typedTextOf(tree) ?? tree.value };
  // The empty key stops `30s` from being converted to seconds, since a tool's `timeout` may be in any unit.
  if (shape && tree.type === "scalar") return { ...tree, value: coerce(tree, shape, "") };
  if (shape?.type === "list" && tree.type === "list") {
    return { ...tree, items: tree.items.map((item) => asDeclared(item, shape.of)) };
  }
  if ((shape?.type !== "object" && shape?.type !== "record") || tree.type !== "map") return tree;
  const schemaOf = (key: string) =>
    shape.type === "object" ? (shape.fields.get(paramName(tool, key).toLowerCase())?.schema ?? shape.rest) : shape.of;
  const entries = tree.entries.map((each) => ({ ...each, value: asDeclared(each.value, schemaOf(each.key)) }));
  return { ...tree, entries };
}

function changeEntry(map: Tree, key: string, change: (value: Tree) => Tree): Tree {
  if (map.type !== "map") return map;
  const entries = map.entries.map((each) => (each.key === key ? { ...each, value: change(each.value) } : each));
  return { ...map, entries };
}
