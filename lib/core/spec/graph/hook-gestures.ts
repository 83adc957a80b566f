import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import { addModules } from "./access";
import { whyActionUnsupported } from "./event-support";
import { type GestureResult, keepId, refuse } from "./gesture-result";
import { type PlacedHook, placedHooks } from "./placed-hooks";
import { type ActionChoice, freeId, startingAction, startingId, toolOf } from "./starting-values";

export interface NewHook {
  event: HookEvent;
  /** The only tool whose calls it fires on. */
  onTool?: ToolDeclaration;
  action: ActionChoice;
}

export function addHook(app: App, { event, onTool, action }: NewHook): GestureResult {
  refuse(whyActionUnsupported(action.type, event));
  const id = freeId(app, startingId(action, event, onTool));
  const condition: Condition = onTool ? { type: "tool_name", match: [onTool.id] } : { type: "always" };
  const hook = {
    id,
    on: event,
    ...(onTool && { condition: toolIs(onTool) }),
    action: startingAction(action, { id, on: event, condition }),
  };
  return appendHook(app, hook, addModules(app, [onTool, toolOf(action)]));
}

/** The condition that holds for every call to this tool, as a file has it. */
export function toolIs(tool: ToolDeclaration): JsonObject {
  return { type: "tool_name", match: tool.id };
}

/** Adds a hook at the end of `runtime.hooks`. `needs` are the edits that add the modules and grants that it needs. */
export function appendHook(app: App, hook: JsonObject, needs: Edit[]): GestureResult {
  refuseWhenFull(app);
  return {
    edits: [...needs, { type: "insert", path: ["runtime", "hooks"], value: hook }],
    select: ["runtime", "hooks", app.runtime.hooks.length],
  };
}

export function duplicateHook(app: App, placed: PlacedHook): GestureResult {
  refuseWhenFull(app);
  const { path } = placed;
  return { edits: [keepId(placed), { type: "duplicate", path }], select: path.with(-1, Number(path.at(-1)) + 1) };
}

/** Switches a hook off if it is on, and on if it is off. */
export function switchHook({ hook, path }: PlacedHook): GestureResult {
  const at = [...path, "enabled"];
  return {
    edits: [hook.enabled ? { type: "set", path: at, value: false } : { type: "remove", path: at }],
    select: path,
  };
}

export function removeHook({ path }: PlacedHook): GestureResult {
  return { edits: [{ type: "remove", path }], select: null };
}

/** Assigns the hook to one agent, or with no id, to all of them. */
export function assignHook(app: App, placed: PlacedHook, agentId?: string): GestureResult {
  if (placed.agent?.id === agentId) return { edits: [], select: placed.path };
  const index = app.agents.findIndex(({ id }) => id === agentId);
  const agent = app.agents[index];
  const to = agent ? ["agents", index, "hooks"] : ["runtime", "hooks"];
  return {
    edits: [keepId(placed), { type: "move", path: placed.path, to }],
    select: [...to, (agent ?? app.runtime).hooks.length],
  };
}

function refuseWhenFull(app: App): void {
  if (placedHooks(app).length >= limits.hooksPerApp) refuse(`An app can have ${limits.hooksPerApp} hooks. Remove one.`);
}
