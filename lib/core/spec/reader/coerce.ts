import type { Shape } from "./shape";
import type { Scalar, ScalarNode } from "./tree";

const secondsIn: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const durationKeys = /timeout|cooldown$|seconds$|delay|interval|ttl$/i;

/**
 * Converts a scalar to its declared type where that is unambiguous. Any other value is left for the schema to reject.
 */
export function coerce({ value, source }: ScalarNode, shape: Shape, key: string): Scalar {
  if (value === null) return value;
  const text = source ?? String(value);
  switch (shape.type) {
    case "string":
      return text;
    case "number":
      if (/^\s*[-+]?\d+(\.\d+)?\s*$/.test(text)) return Number(text);
      return (durationKeys.test(key) ? durationOf(text.trim(), key.endsWith("_ms")) : undefined) ?? value;
    case "boolean":
      return /^(true|yes|on)$/i.test(text.trim()) || (/^(false|no|off)$/i.test(text.trim()) ? false : value);
    case "enum": {
      const word = text.trim().toLowerCase();
      const { synonyms = {} } = shape.spelling;
      const meant = Object.hasOwn(synonyms, word) ? synonyms[word] : undefined;
      return shape.words.find((each) => each.toLowerCase() === word) ?? meant ?? value;
    }
    default:
      return value;
  }
}

/** Reads `30s`, `1.5m` or `1h30m`. */
function durationOf(text: string, inMilliseconds: boolean): number | undefined {
  if (!/^(\d{1,12}(\.\d{1,6})? ?(ms|[smhd]) ?){1,5}$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+) ?([a-z]+)/g)];
  const seconds = parts.reduce((sum, [, count, unit = "s"]) => sum + Number(count) * (secondsIn[unit] ?? 1), 0);
  return Math.round(seconds * 1000) / (inMilliseconds ? 1 : 1000);
}
