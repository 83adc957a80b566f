import { z } from "zod";
import { findModule, moduleDeclarations } from "@/lib/core/catalog/modules";
import type { ModuleDeclaration } from "@/lib/core/catalog/tool";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { field } from "@/lib/core/spec/field";
import { conform } from "@/lib/core/spec/reader/conform";
import { put } from "@/lib/core/spec/reader/move-entry";
import { nearest, quoted } from "@/lib/core/spec/reader/nearest";
import { inside, type ReadPosition, report } from "@/lib/core/spec/reader/place";
import {
  entry,
  isNull,
  type MapEntry,
  type MapNode,
  mapFor,
  namesAsMap,
  spanOf,
  type Tree,
} from "@/lib/core/spec/reader/tree";
import { withActionsOf } from "./tool-lists";

const entryKeys = ["config", "constraints", "setup", "middleware", "credential"];
const names = z.array(z.string().min(1)).optional();

const actionConstraints = {
  allowed_actions: field("Allowed actions", "The only actions that the model is offered.", names),
  blocked_actions: field("Blocked actions", "Actions that the model isn't offered.", names),
};

/** A module's own constraints, with those that every module takes. */
export const constraintsSchemaOf = memoizeByObject(({ constraints }: ModuleDeclaration) =>
  constraints instanceof z.ZodObject ? constraints.safeExtend(actionConstraints) : constraints,
);

/** Keys `tools.modules` by canonical id, leaves out what Sluice lacks, and respells each module's settings. */
export function resolveModules(written: Tree, place: ReadPosition): Tree {
  const map = written.type === "list" ? namesAsMap(written) : written;
  if (map.type !== "map") return map;

  const entries = new Map<string, MapEntry>();
  for (const each of map.entries) {
    const module = findModule(each.key.toLowerCase());
    // `llm_provider` has no tools. `resolveProviderId` reads its settings.
    if (each.key === "llm_provider") continue;
    if (!module) reportLacking(each, inside(place, each.key));
    else if (entries.has(module.id)) {
      const message = `${quoted(each.key)} declares the module ${quoted(module.id)} a second time. Keep one.`;
      report(inside(place, module.id), "error", each.keySpan, message);
    } else
      entries.set(module.id, {
        ...each,
        key: module.id,
        value: conformEntry(each.value, module, inside(place, module.id)),
      });
  }
  return { ...map, entries: [...entries.values()] };
}

function reportLacking({ key, keySpan }: MapEntry, place: ReadPosition) {
  const ids = moduleDeclarations.map(({ id }) => id);
  const meant = nearest(key, ids);
  const message = `Sluice doesn't have the module ${quoted(key)}, so its tools are left out.`;
  report(place, "warning", keySpan, meant ? `${message} Did you mean ${quoted(meant)}?` : message);
}

function conformEntry(written: Tree, module: ModuleDeclaration, place: ReadPosition): Tree {
  if (written.type !== "map") return written;
  const map = foldIntoConfig(written, place);
  const respell = ({ key, value }: MapEntry): Tree => {
    if (isNull(value)) return value;
    if (key.toLowerCase() === "config") return conform(value, module.config, inside(place, "config"));
    if (key.toLowerCase() !== "constraints") return value;
    const constraints = conform(value, constraintsSchemaOf(module), inside(place, "constraints"));
    if (constraints.type !== "map") return constraints;
    const named = (each: MapEntry) =>
      Object.hasOwn(actionConstraints, each.key) ? { ...each, value: withActionsOf(module.id, each.value) } : each;
    return { ...constraints, entries: constraints.entries.map(named) };
  };
  return { ...map, entries: map.entries.map((each) => ({ ...each, value: respell(each) })) };
}

/** Moves a module's settings that are written beside `config` into it. */
function foldIntoConfig(map: MapNode, place: ReadPosition): MapNode {
  const isOwn = ({ key }: MapEntry) => nearest(key, entryKeys) !== undefined;
  const settings = map.entries.filter((each) => !isOwn(each));
  if (settings.length === 0) return map;
  const config = { ...mapFor(spanOf(map), settings), home: map.home && [...map.home, "config"] };
  return put({ ...map, entries: map.entries.filter(isOwn) }, ["config"], entry("config", config), place);
}
