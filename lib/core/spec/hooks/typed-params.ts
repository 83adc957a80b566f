import type { JsonObject } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { childOf, childrenOf, jsonOf, subtreeAt, type Tree, typedTextOf } from "@/lib/core/spec/reader/tree";
import type { Action } from "./actions";
import type { Step } from "./hook";

/** The fields of an action that hold a tool's parameters. A later one overrides an earlier one. */
const paramFields = ["params", "map", "extra", "defaults", "set"];

/**
 * Sets `typed` on the steps that need it. Whether `3.10` is a number or text depends on the tool that gets it, and an
 * MCP server's tools aren't known when the file is read.
 */
export function keepTypedParams({ runtime, agents }: App, file: Tree): void {
  const owners = [runtime, ...agents];
  const trees = [childOf(file, "runtime"), ...childrenOf(childOf(file, "agents"))];
  owners.forEach(({ hooks }, owner) => {
    for (const [index, { action }] of hooks.entries())
      keep(action, subtreeAt(trees[owner], ["hooks", index, "action"]));
  });
}

function keep(action: Action, tree: Tree | undefined): void {
  if (action.type === "chain") {
    for (const [index, part] of action.actions.entries()) keep(part, subtreeAt(tree, ["actions", index]));
    return;
  }
  const fields = paramFields.flatMap((field) => childOf(tree, field) ?? []);
  if (!fields.some(differsFromTyped)) return;
  const step: Step = action;
  step.typed = Object.assign(
    {},
    ...fields.map((field) => jsonOf(field, (scalar) => typedTextOf(scalar) ?? null) as JsonObject),
  );
}

function differsFromTyped(tree: Tree): boolean {
  return typedTextOf(tree) !== undefined || childrenOf(tree).some(differsFromTyped);
}
