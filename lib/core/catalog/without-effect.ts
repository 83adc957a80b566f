import type { z } from "zod";
import { field } from "@/lib/core/spec/field";

/** Declares a key that Digitorn files set and Sluice ignores. It is accepted, and its description gives the reason. */
export function withoutEffect<Schema extends z.ZodType>(title: string, reason: string, schema: Schema) {
  return field(title, `Has no effect: ${reason}`, schema.optional());
}
