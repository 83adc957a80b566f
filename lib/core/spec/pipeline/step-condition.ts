import { evaluateExpression, pathsIn, type Vocabulary } from "@/lib/core/expression/expression";
import type { JsonObject } from "@/lib/core/json";
import { type OutputLookup, readerOver } from "@/lib/core/template/render-step";

const vocabulary: Vocabulary = {
  names: ["index"],
  roots: ["steps", "inputs", "item", "error"],
  example: 'steps.read.count > 0 and inputs.mode == "full"',
};

export function conditionHolds(text: string, { outputs, values }: { outputs: OutputLookup; values: JsonObject }) {
  return evaluateExpression(text, readerOver(outputs, values), vocabulary);
}

/** The paths that a step's `if` reads. Throws if it is not an expression. */
export function pathsInCondition(text: string): string[][] {
  return pathsIn(text, vocabulary);
}
