import type { PortName } from "@/components/canvas/card";
import type { PaletteAction } from "@/components/canvas/commands";
import type { Drop, GestureHandlers } from "@/components/canvas/gesture-handlers";
import { type Box, gapAt } from "@/components/canvas/layout";
import { addAction, copyAction, moveAction, redirectAction } from "@/lib/core/spec/graph/action-gestures";
import { whyActionUnsupported, whyHookUnsupported } from "@/lib/core/spec/graph/event-support";
import type { GraphNode, HookGraph, HookNode } from "@/lib/core/spec/graph/hook-graph";
import { placeHook } from "@/lib/core/spec/graph/place-hook";
import { callAction } from "@/lib/core/spec/graph/starting-values";
import type { HookEvent } from "@/lib/core/spec/hooks/events";
import type { Editing } from "./editing";
import { askDestination, askEvent, askNextAction, buildHook } from "./questions";

/** The menu that a port opens when it is clicked, or when a drag from it ends over empty space. */
export function openPort(editing: Editing, node: GraphNode, port: PortName): ReturnType<PaletteAction> {
  if (node.kind === "event") return buildHook(editing, { event: node.event });
  if (node.kind === "hook") return port === "in" ? askEvent(editing, node) : askNextAction(editing, node);
  if (node.kind !== "action") return undefined;
  return port === "out" ? askDestination(editing, node) : askNextAction(editing, node.parent, node);
}

/** The result of dragging from a port to a node, or undefined if the two can't be connected. */
export function connect(editing: Editing, from: GraphNode, port: PortName, to: GraphNode): Drop | undefined {
  const { make } = editing;
  if (from.kind === "event" && to.kind === "hook" && to.parent !== from) return moveTo(editing, to, from.event);
  if (from.kind === "hook" && port === "in") {
    return to.kind === "event" && from.parent !== to ? moveTo(editing, from, to.event) : undefined;
  }
  if (from.kind === "hook" && to.kind === "action" && to.parent !== from) {
    return unless(whyActionUnsupported(to.step.type, from.hook.on), () => make((file) => copyAction(file, to, from)));
  }

  const tool = to.kind === "tool" && to.parent !== from && to.tool;
  if (!tool) return undefined;
  const allow = (gesture: Parameters<Editing["make"]>[0]): Drop => ({ type: "allowed", run: () => make(gesture) });
  if (from.kind === "hook") return allow((file) => addAction(file, from, callAction(tool)));
  if (from.kind !== "action") return undefined;
  if (port === "below") return allow((file) => addAction(file, from.parent, callAction(tool), from));
  return from.destination?.tool === tool ? undefined : allow((file) => redirectAction(file, from, tool));
}

type DropTarget = ReturnType<NonNullable<GestureHandlers["dropAt"]>>;

/** A hook is dropped among the hooks of the event that it is dragged to, and an action among those of its own hook. */
export function dropAt(
  editing: Editing,
  graph: HookGraph,
  node: GraphNode,
  y: number,
  boxes: Map<string, Box>,
): DropTarget {
  const topOf = ({ id }: GraphNode) => boxes.get(id)?.y ?? 0;

  const gapAmong = (siblings: GraphNode[]) =>
    gapAt(
      y,
      siblings.flatMap(({ id }) => boxes.get(id) ?? []),
      boxes.get(node.id),
    );

  if (node.kind === "action") {
    const gap = gapAmong(node.parent.actions);
    return gap && { type: "allowed", line: gap.line, run: () => editing.make(() => moveAction(node, gap.index)) };
  }
  const target = graph.events.findLast((event) => topOf(event) - 18 < y) ?? graph.events[0];
  if (node.kind !== "hook" || !target) return undefined;
  const gap = gapAmong(target.hooks);
  return gap && { ...moveTo(editing, node, target.event, gap.index), line: gap.line };
}

function moveTo({ app, make }: Editing, node: HookNode, event: HookEvent, index?: number): Drop {
  return unless(whyHookUnsupported(node.hook, event), () => make(() => placeHook(app, node, event, index)));
}

/** A drop that runs `run`, or that is refused if there is a `reason`. */
function unless(reason: string | undefined, run: () => void): Drop {
  return reason ? { type: "refused", reason } : { type: "allowed", run };
}
