import type { z } from "zod";
import { isObject, type Json, mapStrings, type Path } from "@/lib/core/json";
import type { Holds } from "@/lib/core/spec/field";
import { shapeOf } from "./shape";

/** A string, with what its field declares it to be, such as a pattern or a template. */
export interface TypedString {
  holds: Holds;
  text: string;
  path: Path;
}

/** Every string of a validated value that is in a field whose declaration says what it holds. */
export function typedStringsIn(schema: z.core.$ZodType, value: unknown, path: Path): TypedString[] {
  const found: TypedString[] = [];

  function visit(declared: z.core.$ZodType | undefined, value: unknown, path: Path) {
    if (!declared || value === undefined) return;
    const shape = shapeOf(declared);
    const { holds } = shape.meta;
    if (holds) mapStrings(value as Json, (text, path) => found.push({ holds, text, path }), path);
    else if (shape.type === "list" && Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(shape.of, item, [...path, index]);
    } else if (shape.type === "tagged" && isObject(value)) {
      visit(shape.options.get(String(value[shape.tag]).toLowerCase())?.schema, value, path);
    } else if ((shape.type === "object" || shape.type === "record") && isObject(value)) {
      for (const [key, item] of Object.entries(value)) {
        visit(shape.type === "object" ? shape.fields.get(key.toLowerCase())?.schema : shape.of, item, [...path, key]);
      }
    }
  }

  visit(schema, value, path);
  return found;
}
