import { paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { afterInsertion } from "@/lib/core/spec/edit/values";
import { addModules } from "./access";
import { whyActionUnsupported } from "./event-support";
import { type AppFile, type GestureResult, keepId, refuse, writtenAt } from "./gesture-result";
import type { ActionNode, HookNode } from "./hook-graph";
import { type ActionChoice, callAction, paramNamesOf, startingAction, startingParams, toolOf } from "./starting-values";

/** Adds an action to a hook: after the action `after`, or at the end. */
export function addAction(file: AppFile, hook: HookNode, choice: ActionChoice, after?: ActionNode): GestureResult {
  refuse(whyActionUnsupported(choice.type, hook.hook.on));
  const { edits, select } = insertAction(file, hook, startingAction(choice, hook.hook), after);
  return { edits: [...addModules(file.app, [toolOf(choice)]), ...edits], select };
}

/** Copies an action. In its own hook the copy follows the original, and in another hook it goes last. */
export function copyAction(file: AppFile, action: ActionNode, hook = action.parent): GestureResult {
  refuse(whyActionUnsupported(action.step.type, hook.hook.on));
  return insertAction(file, hook, writtenAt(file, action.path), hook === action.parent ? action : undefined);
}

function insertAction(file: AppFile, hook: HookNode, value: Json, after?: ActionNode): GestureResult {
  const root = [...hook.path, "action"];
  const { action } = hook.hook;
  if (action.type !== "chain") {
    const chain = { type: "chain", actions: [writtenAt(file, root), value] };
    return { edits: [keepId(hook), { type: "set", path: root, value: chain }], select: [...root, "actions", 1] };
  }
  const path = after ? after.path.slice(0, -1) : [...root, "actions"];
  const index = after ? Number(after.path.at(-1)) + 1 : action.actions.length;
  return { edits: [{ type: "insert", path, index, value }], select: [...path, index] };
}

export function replaceAction({ app }: AppFile, { parent, path }: ActionNode, choice: ActionChoice): GestureResult {
  refuse(whyActionUnsupported(choice.type, parent.hook.on));
  const value = startingAction(choice, parent.hook);
  return { edits: [...addModules(app, [toolOf(choice)]), keepId(parent), { type: "set", path, value }], select: path };
}

/** Removes an action. A chain that is left with one action is replaced by that action. */
export function removeAction(file: AppFile, action: ActionNode): GestureResult {
  const hook = action.parent;
  const [remaining, ...others] = hook.actions.filter((each) => each !== action);
  if (!remaining) refuse("A hook needs an action. Replace this one, or delete the hook.");
  if (!remaining || others.length > 0) return { edits: [{ type: "remove", path: itemOf(action) }], select: hook.path };
  const value = writtenAt(file, remaining.path);
  return { edits: [keepId(hook), { type: "set", path: [...hook.path, "action"], value }], select: hook.path };
}

/** The action's path, or that of the outermost chain that holds nothing else, since no chain may be empty. */
function itemOf({ parent, path }: ActionNode): Path {
  const hook = parent.hook as JsonObject;
  let item = path;
  while (valueAt(hook, [...item.slice(parent.path.length, -1), 1]) === undefined) item = item.slice(0, -2);
  return item;
}

/** Moves an action to `index` among its hook's actions, into the chain that holds the action now at that index. */
export function moveAction(action: ActionNode, index: number): GestureResult {
  const target = action.parent.actions[index];
  if (!target || target === action) return { edits: [], select: action.path };
  const path = itemOf(action);
  const to = target.path.slice(0, -1);
  const isSameChain = String(to) === String(path.slice(0, -1));
  const place = Number(target.path.at(-1)) + Number(!isSameChain && index > action.index);
  const destination = isSameChain ? [...to, place] : afterRemoval([...to, place], afterInsertion(path, [...to, place]));
  return {
    edits: [{ type: "move", path, to, index: place }],
    select: [...destination, ...action.path.slice(path.length)],
  };
}

function afterRemoval(path: Path, removed: Path): Path {
  const depth = removed.length - 1;
  const isBehind = String(path.slice(0, depth)) === String(removed.slice(0, depth));
  return isBehind && Number(path[depth]) > Number(removed[depth]) ? path.with(depth, Number(path[depth]) - 1) : path;
}

/** Changes the tool that an action calls. Parameters that the new tool also takes keep their values. */
export function redirectAction(file: AppFile, action: ActionNode, tool: ToolDeclaration): GestureResult {
  const { step, path, parent, destination } = action;
  if (destination?.tool === tool) return { edits: [], select: path };
  const isPipe = step.type === "pipe";
  if (!("params" in step || (isPipe && callAction(tool).type === "pipe")))
    return replaceAction(file, action, callAction(tool));

  const groups = isPipe ? { map: step.map, extra: step.extra } : { params: step.params };
  const written = Object.entries(groups).flatMap(([group, params]) =>
    Object.keys(params).map((key) => ({ name: paramName(tool, key), path: [...path, group, key] })),
  );
  const known = paramNamesOf(tool);
  const unknown = written.filter(({ name }) => !known.includes(name));
  const lacking = Object.entries(startingParams(tool, parent.hook)).filter(
    ([key]) => !written.some(({ name }) => name === key),
  );
  const edits: Edit[] = [
    ...addModules(file.app, [tool]),
    { type: "set", path: [...path, isPipe ? "to" : "action"], value: tool.id },
    ...(!isPipe && step.module ? [{ type: "remove", path: [...path, "module"] } satisfies Edit] : []),
    ...lacking.map(([key, value]): Edit => ({ type: "set", path: [...path, isPipe ? "map" : "params", key], value })),
    ...unknown.map(({ path }): Edit => ({ type: "remove", path })),
  ];
  return { edits, select: path };
}
