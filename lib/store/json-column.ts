import type { JsonObject } from "@/lib/core/json";
import type { Prisma } from "./generated/client";

/** A value for one of Prisma's `Json` fields. Prisma would round a big integer as it reads, so one is stored as text. */
export function jsonColumn(value: JsonObject): Prisma.InputJsonObject {
  return JSON.parse(JSON.stringify(value));
}
