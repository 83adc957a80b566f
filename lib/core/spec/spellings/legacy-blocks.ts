import { moveEntry } from "@/lib/core/spec/reader/move-entry";
import type { ReadPosition } from "@/lib/core/spec/reader/place";
import type { Tree } from "@/lib/core/spec/reader/tree";

/** Each legacy path with its canonical path. The moves are applied in this order. */
const moves = {
  "execution.greeting": "ui.greeting",
  "execution.sandbox": "security.sandbox",
  "execution.credentials_schema": "security.credentials_schema",
  execution: "runtime",
  hooks: "runtime.hooks",
  middleware: "runtime.middleware",
  pipeline: "runtime.pipeline",
  modules: "tools.modules",
  capabilities: "tools.capabilities",
  channels: "tools.channels",
  behavior: "security.behavior",
  behaviour: "security.behavior",
  variables: "dev.variables",
  skills: "dev.skills",
  include: "dev.include",
  "app.quick_prompts": "ui.quick_prompts",
};

export const legacyKeys = Object.keys(moves).filter((key) => !key.includes("."));

/** Blocks that older files keep at the top, and that only ever changed how an app looks. */
export const displayKeys = ["workspace", "theme", "features", "widgets", "slash_commands", "preview"];

/** Moves the blocks that older files have at the top, such as `hooks`, to their canonical places. */
export function moveLegacyBlocks(tree: Tree, place: ReadPosition): Tree {
  if (tree.type !== "map") return tree;
  return Object.entries(moves).reduce((map, [from, to]) => moveEntry(map, from, to, place), tree);
}
