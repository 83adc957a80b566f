import { z } from "zod";
import type { Json } from "@/lib/core/json";

/** What a field holds, where its type doesn't say. It picks the editor's control and the checks made on save. */
export type Holds =
  | "tool"
  | "tool-pattern"
  | "tool-params"
  | "template"
  | "command"
  | "pattern"
  | "command-pattern"
  | "path-pattern"
  | "branch-pattern"
  | "expression"
  | "prose"
  | "approvers";

declare module "zod" {
  interface GlobalMeta {
    /** On a field, other spellings of its key. On a tagged object, other spellings of its `type`. */
    aliases?: string[];
    holds?: Holds;
    /** On a condition or an action, the only events on which it means anything. */
    events?: readonly string[];
  }
}

/** Labels a field. The editor's forms, hover help and the reference pages all read this. */
export function field<Schema extends z.ZodType>(
  title: string,
  description: string,
  schema: Schema,
  more: { aliases?: string[]; holds?: Holds } = {},
): Schema {
  return schema.meta({ title, description, ...more });
}

/** Any JSON value. It needs no validation, because it comes from parsed YAML or JSON. */
export const anyValue = z.unknown() as z.ZodType<Json>;
export const valueMap = z.record(z.string(), anyValue);
