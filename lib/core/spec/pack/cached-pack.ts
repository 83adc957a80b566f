import { LRUCache } from "lru-cache";
import { jsonText } from "@/lib/core/json";
import type { PackInputs } from "./pack-dialect";
import { type ReadPack, readPack } from "./read-pack";

const readings = new LRUCache<string, ReadPack>({
  maxSize: 4_000_000,
  sizeCalculation: (_, key) => key.length + 1000,
});

/** `readPack` with a cache, since many apps follow the same pack and the editor reads its file on every keystroke. */
export function readPackCached(text: string, { params = {}, app, isStored }: PackInputs & { isStored?: boolean }) {
  const options = { params, app: /\{\{[^{}]{0,500}\bapp\./.test(text) ? app : undefined, isStored };
  const key = jsonText(options) + text;
  const read = readings.get(key) ?? readPack(text, options);
  readings.set(key, read);
  return read;
}
