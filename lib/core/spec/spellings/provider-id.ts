import { isObject, type JsonObject, valueAt } from "@/lib/core/json";
import { without } from "@/lib/core/spec/reader/move-entry";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { inside, type ReadPosition, report } from "@/lib/core/spec/reader/place";
import {
  entry,
  findKey,
  isNull,
  jsonOf,
  type MapNode,
  subtreeAt,
  type Tree,
  textOf,
  treeOf,
} from "@/lib/core/spec/reader/tree";

/** Fills a brain in from the entry of `llm_provider` that its `provider_id` names. The brain's own keys win. */
export function resolveProviderId(brain: Tree, place: ReadPosition): Tree {
  const reference = findKey(brain, "provider_id");
  if (brain.type !== "map" || !reference) return brain;
  const own = without(brain, reference);
  if (reference.value.type !== "scalar" || isNull(reference.value)) return own;

  const id = textOf(place.reading.fill?.(reference.value, place)) ?? String(reference.value.value);
  const providers = providersOf(place.reading.root);
  const provider = valueAt(providers, [id]);
  if (!isObject(provider)) {
    const hint = Object.keys(providers).length ? advice(id, Object.keys(providers)) : "Use `provider` and `model`.";
    const message = `\`tools.modules.llm_provider.config.providers\` has no entry ${quoted(id)}. ${hint}`;
    report(inside(place, "provider_id"), "error", reference.value, message);
    place.reading.explained.push([...place.path, "provider"]);
    return own;
  }

  const { api_key, base_url, provider_hint, config, id: _id, ...settings } = provider;
  const connection = { ...(api_key && { api_key }), ...(base_url && { base_url }), ...(isObject(config) && config) };
  return merged(own, { provider: provider_hint ?? id, ...settings, config: connection }, reference.value);
}

function providersOf(root: Tree): JsonObject {
  const module = subtreeAt(root, ["tools", "modules", "llm_provider"]);
  const written = subtreeAt(module, ["config", "providers"]) ?? subtreeAt(module, ["providers"]);
  const providers = written && jsonOf(written);
  if (Array.isArray(providers)) return Object.fromEntries(providers.map((each) => [valueAt(each, ["id"]), each]));
  return isObject(providers) ? providers : {};
}

function merged(own: MapNode, inherited: JsonObject, near: Tree): MapNode {
  const entries = own.entries.map((each) => {
    const under = valueAt(inherited, [each.key]);
    return each.value.type === "map" && isObject(under) ? { ...each, value: merged(each.value, under, near) } : each;
  });
  const added = Object.entries(inherited).filter(([key]) => !findKey(own, key));
  return { ...own, entries: [...entries, ...added.map(([key, value]) => entry(key, treeOf(value, near)))] };
}
