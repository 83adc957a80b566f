import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { normalUrl, urlHint } from "@/lib/models/endpoint";

export function parseForm<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (error) throw new SluiceError("invalid", error.issues.map(({ message }) => message).join(" "));
  return data;
}

/** A field that may be left blank, which reads as null. */
export function optional(schema: z.ZodType<string, string>) {
  return z
    .string()
    .nullish()
    .transform((text) => text?.trim() || null)
    .pipe(schema.nullable());
}

export function nameInput(label: string) {
  const rule = `The ${label} takes 1 to 100 letters, digits, dots, dashes and underscores.`;
  return z
    .string(rule)
    .trim()
    .regex(/^[\w.-]{1,100}$/, rule);
}

export const baseUrlInput = optional(z.string().max(2000, urlHint).transform(normalUrl).pipe(z.string(urlHint)));
