import type { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import { type Db, db } from "@/lib/store/db";
import { jsonColumn } from "@/lib/store/json-column";

/** A setting of the whole server, kept under `key`. */
export function preference<Value extends JsonObject>(key: string, schema: z.ZodType<Value>) {
  return {
    async read(): Promise<Value | undefined> {
      const row = await db().preference.findUnique({ where: { key } });
      return row ? schema.parse(row.value) : undefined;
    },
    async write(written: Value, client: Db = db()): Promise<void> {
      const value = jsonColumn(written);
      await client.preference.upsert({ where: { key }, create: { key, value }, update: { value } });
    },
    async clear(client: Db = db()): Promise<void> {
      await client.preference.deleteMany({ where: { key } });
    },
  };
}
