import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool, toolsOf } from "@/lib/core/catalog/toolbox";
import { worstVerdict } from "@/lib/core/forms/permissions";
import type { Path } from "@/lib/core/json";
import type { AccessVerdict } from "@/lib/core/rules/capability-gates";
import type { App } from "@/lib/core/spec/app";
import { type HookEvent, hookEventNames } from "@/lib/core/spec/hooks/events";
import { destinationOf } from "@/lib/core/spec/hooks/hook";
import { agentsOf, hooksOnEvent, type PlacedAction, type PlacedHook, placedActions, placedHooks } from "./placed-hooks";

export interface EventNode {
  kind: "event";
  id: string;
  event: HookEvent;
  /** In firing order. */
  hooks: HookNode[];
}

export interface HookNode extends PlacedHook {
  kind: "hook";
  id: string;
  parent: EventNode;
  /** Its place in the firing order. */
  index: number;
  actions: ActionNode[];
}

export interface ActionNode extends PlacedAction {
  kind: "action";
  id: string;
  parent: HookNode;
  index: number;
  destination?: ToolNode;
}

/** The tool that an action calls. Actions don't share these nodes, so that no edges cross. */
export interface ToolNode {
  kind: "tool";
  id: string;
  parent: ActionNode;
  /** The path of the action that calls the tool. */
  path: Path;
  name: string;
  /** `tool` and `verdict` are unset if the app has no such tool. */
  tool?: ToolDeclaration;
  verdict?: AccessVerdict;
}

export type GraphNode = EventNode | HookNode | ActionNode | ToolNode;

export interface HookGraph {
  /** The events that have hooks, in the order that they occur in a turn. */
  events: EventNode[];
  nodes: Map<string, GraphNode>;
  /** The hook or the action that a canonical path lies in. */
  nodeAt(path: Path): HookNode | ActionNode | undefined;
}

/** Builds the tree that the canvas draws: events, their hooks, the hooks' actions, and the tools that those call. */
export function hookGraph(app: App, tools: ToolDeclaration[] = toolsOf(app)): HookGraph {
  const hooks = placedHooks(app);
  const nodes = new Map<string, GraphNode>();
  const byPath = new Map<string, HookNode | ActionNode>();

  function add<Node extends GraphNode>(node: Node): Node {
    nodes.set(node.id, node);
    if (node.kind === "hook" || node.kind === "action") byPath.set(String(node.path), node);
    return node;
  }

  function hookNode(placed: PlacedHook, index: number, parent: EventNode): HookNode {
    const node = add<HookNode>({ ...placed, kind: "hook", id: `hook:${placed.hook.id}`, parent, index, actions: [] });
    node.actions = placedActions(placed).map((step, at) => actionNode(step, at, node));
    return node;
  }

  function actionNode(placed: PlacedAction, index: number, parent: HookNode): ActionNode {
    const key = `${index}:${parent.hook.id}`;
    const node = add<ActionNode>({ ...placed, kind: "action", id: `action:${key}`, parent, index });
    const name = destinationOf(placed.step);
    if (name === undefined) return node;
    const tool = findTool(tools, name);
    const verdict = tool && worstVerdict(app, agentsOf(app, parent), tool, "hook");
    node.destination = add({ kind: "tool", id: `tool:${key}`, parent: node, path: node.path, name, tool, verdict });
    return node;
  }

  const events = hookEventNames.flatMap((event) => {
    const stack = hooksOnEvent(hooks, event);
    if (stack.length === 0) return [];
    const node = add<EventNode>({ kind: "event", id: `event:${event}`, event, hooks: [] });
    node.hooks = stack.map((placed, index) => hookNode(placed, index, node));
    return [node];
  });

  const nodeAt: HookGraph["nodeAt"] = (path) =>
    path.length === 0 ? undefined : (byPath.get(String(path)) ?? nodeAt(path.slice(0, -1)));
  return { events, nodes, nodeAt };
}
