import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { optionalText } from "./event-fields";

/** An id or a name that a line must have. */
export function requiredName(part: JsonObject, key: string): string {
  const name = optionalText(part[key]);
  if (name && name.length <= 200) return name;
  throw new SluiceError("invalid", `Its \`${key}\` is missing, or is not text of up to 200 characters.`);
}

/** A line's `timestamp`, as an ISO time in UTC. */
export function requiredTime(line: JsonObject): string {
  const time = new Date(optionalText(line.timestamp) ?? Number.NaN);
  if (time.getTime() >= 0 && time.getUTCFullYear() <= 9999) return time.toISOString();
  throw new SluiceError("invalid", "Its `timestamp` is missing, or is not a time.");
}

export function objectOrEmpty(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/** A message's content as a list of blocks. Plain text is one block. */
export function blocksOf(content: Json | undefined): JsonObject[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}

export function textOf(content: Json | undefined): string {
  return blocksOf(content)
    .flatMap(({ text }) => optionalText(text) ?? [])
    .join("\n");
}
