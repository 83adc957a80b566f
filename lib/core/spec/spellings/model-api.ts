import { without } from "@/lib/core/spec/reader/move-entry";
import { inside, type ReadPosition, report } from "@/lib/core/spec/reader/place";
import { findKey, type Tree, textOf } from "@/lib/core/spec/reader/tree";

export const modelApis = ["responses", "chat"] as const;

/**
 * Drops an unknown `config.api` with a warning. It isn't an error, since saved files may use that key for something
 * else.
 */
export function dropUnknownApi(config: Tree, place: ReadPosition): Tree {
  const api = findKey(config, "api");
  if (config.type !== "map" || !api) return config;
  const written = textOf(api.value) ?? "";
  if (written.includes("{{") || modelApis.some((name) => name === written.toLowerCase())) return config;
  report(inside(place, "api"), "warning", api.value, "`api` is `responses` or `chat`. This value is ignored.");
  return without(config, api);
}
