import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";

export function optionalText(value: Json | undefined): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** An id or a name that the event must have. */
export function requiredName(body: JsonObject, key: string): string {
  const name = optionalText(body[key]);
  if (name && name.length <= 500) return name;
  throw new SluiceError("invalid", `${key}: Give text of 1 to 500 characters.`);
}

export function requiredObject(body: JsonObject, key: string): JsonObject {
  const value = body[key];
  if (isObject(value)) return value;
  throw new SluiceError("invalid", `${key}: Give a JSON object.`);
}

/** The fields that have a value. */
export function definedFields(fields: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as JsonObject;
}
