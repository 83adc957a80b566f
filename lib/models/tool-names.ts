import { createHash } from "node:crypto";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";

/** Translates between tool ids, such as `shell.bash`, and names that providers accept, which have no dots. */
export interface ProviderToolNames {
  /** What a provider is told that the tool is called, also when it is no longer offered. */
  nameOf(toolId: string): string;
  /** The id of the offered tool that the model means, or else the name as it came. */
  toolOf(name: string): string;
}

const valid = /^[a-zA-Z0-9_-]{1,64}$/;
const known = new WeakMap<ToolDeclaration[], ProviderToolNames>();

export function toolNamesOf(tools: ToolDeclaration[]): ProviderToolNames {
  const names = known.get(tools) ?? assignNames(tools);
  known.set(tools, names);
  return names;
}

function assignNames(tools: ToolDeclaration[]): ProviderToolNames {
  const nameById = new Map<string, string>();
  const idByName = new Map<string, string>();
  const isFree = (name?: string): name is string => !!name && valid.test(name) && !idByName.has(name.toLowerCase());

  for (const { id, shortName } of tools) {
    const name = [shortName, longName(id)].find(isFree) ?? hashedName(id);
    nameById.set(id, name);
    idByName.set(name.toLowerCase(), id);
  }
  for (const { id, aliases = [] } of tools) {
    for (const spelling of [id, longName(id), ...aliases]) {
      if (!idByName.has(spelling.toLowerCase())) idByName.set(spelling.toLowerCase(), id);
    }
  }

  return {
    nameOf: (id) => nameById.get(id) ?? [longName(id)].find(isFree) ?? hashedName(id),
    toolOf: (name) => (nameById.has(name) ? name : (idByName.get(name.toLowerCase()) ?? name)),
  };
}

function longName(id: string): string {
  return id.replace(".", "__");
}

function hashedName(id: string): string {
  const readable = longName(id)
    .slice(0, 55)
    .replace(/[^\w-]/g, "_");
  return `${readable}_${createHash("sha256").update(id).digest("hex").slice(0, 8)}`;
}
