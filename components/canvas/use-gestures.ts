import { type ReactFlowProps, useReactFlow, type XYPosition } from "@xyflow/react";
import { type KeyboardEvent, type RefObject, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { toast } from "sonner";
import type { CanvasControls } from "./canvas-context";
import { type CanvasNode, cardMetrics, heightOf, type PortName } from "./card";
import { type PaletteAction, type Popup, shortcutOf } from "./commands";
import type { Drop, GestureHandlers } from "./gesture-handlers";
import { type Direction, neighbourOf } from "./layout";
import type { CardNode } from "./node-card";
import type { Dragged } from "./use-elements";
import { fitOptions } from "./view-controls";

const directions: Record<string, Direction> = { "←": "left", "→": "right", "↑": "up", "↓": "down" };

interface GestureTargets {
  handlers: GestureHandlers;
  nodes: CanvasNode[];
  active: CanvasNode | undefined;
}

/** Turns clicks, drags and keys into calls of the gesture handlers. Only `onKeyDown` changes between renders. */
export function useGestures(targets: GestureTargets, surface: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  const domId = useId();
  const [popup, setPopup] = useState<Popup>();
  const [dragged, setDragged] = useState<Dragged>();
  const latest = useRef(targets.handlers);
  useLayoutEffect(() => {
    latest.current = targets.handlers;
  });

  const stable = useMemo(() => {
    function ask(question: ReturnType<PaletteAction>, at: XYPosition) {
      if (question) setPopup({ type: "palette", at, question });
    }

    function activate(nodeId: string | null) {
      surface.current?.focus({ preventScroll: true });
      latest.current.activate(nodeId);
    }

    const controls: CanvasControls = {
      domIdOf: (nodeId) => domId + encodeURIComponent(nodeId),
      accepts: (from, nodeId) => latest.current.connect?.(from, nodeId)?.type === "allowed",
      openPort: (port, at) => ask(latest.current.openPort?.(port), at),
      openMenu(nodeId, at) {
        const commands = latest.current.commandsOf?.(nodeId) ?? [];
        if (commands.length > 0) setPopup({ type: "menu", at, commands });
      },
    };

    const pointer: ReactFlowProps<CardNode> = {
      onNodeClick: (_, { id }) => activate(id),
      onPaneClick: () => activate(null),
      onNodeContextMenu(event, { id }) {
        event.preventDefault();
        controls.openMenu(id, pointOf(event));
      },
      onPaneContextMenu(event) {
        event.preventDefault();
        ask(latest.current.add?.(), pointOf(event));
      },
      onNodeDrag: (_, node) => setDragged(draggedOf(node)),
      onNodeDragStop(_, node) {
        const { head } = draggedOf(node);
        setDragged(undefined);
        finish(latest.current.dropAt?.(node.id, head.y, head.x));
        surface.current?.focus({ preventScroll: true });
      },
      // A drop anywhere on a card counts, so React Flow's own matching of handles is turned off.
      isValidConnection: () => false,
      onConnectEnd(event, { fromHandle }) {
        if (!fromHandle) return;
        const from = { nodeId: fromHandle.nodeId, name: fromHandle.id as PortName };
        const at = pointOf(event);
        const under = document.elementFromPoint(at.x, at.y);
        const nodeId = under?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
        if (nodeId) ask(finish(latest.current.connect?.(from, nodeId)), at);
        else if (surface.current?.contains(under)) controls.openPort(from, at);
      },
    };
    return { ask, controls, pointer };
  }, [domId, surface]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const shortcut = shortcutOf(event);
    const respond = shortcut && event.target === event.currentTarget && responseTo(shortcut);
    if (!respond) return;
    event.preventDefault();
    respond();
  }

  function responseTo(shortcut: string): (() => unknown) | undefined {
    const { handlers, nodes, active } = targets;
    const { left = 0, top = 0 } = surface.current?.getBoundingClientRect() ?? {};
    const corner = { x: left + 12, y: top + 44 };
    const direction = directions[shortcut];
    if (direction) {
      if (!active) return () => handlers.activate(nodes[0]?.id ?? null);
      const { neighbourOf: own } = handlers;
      const next = own ? own(active.id, direction) : neighbourOf(nodes, active, direction)?.id;
      return () => handlers.activate(next ?? active.id);
    }
    const general: Record<string, () => unknown> = {
      N: () => stable.ask(handlers.add?.(), corner),
      Home: () => handlers.activate(nodes[0]?.id ?? null),
      End: () => handlers.activate(nodes.at(-1)?.id ?? null),
      "+": () => flow.zoomIn(),
      "-": () => flow.zoomOut(),
      F: () => flow.fitView(fitOptions),
    };
    if (!active) return general[shortcut === "A" || shortcut === "Enter" ? "N" : shortcut];

    const at = flow.flowToScreenPosition({
      x: active.box.x,
      y: active.box.y + heightOf(active.card, active.box.width),
    });
    if (shortcut === "Escape") return () => handlers.activate(null);
    if (shortcut === "Enter") return () => stable.controls.openMenu(active.id, at);
    const command = handlers.commandsOf?.(active.id).find((each) => each.shortcut === shortcut);
    return command ? () => command.isDisabled || stable.ask(command.run(), at) : general[shortcut];
  }

  return { ...stable, onKeyDown, popup, setPopup, dragged };
}

function draggedOf({ id, position, width = 0 }: CardNode): Dragged {
  return { id, position, head: { x: position.x + width / 2, y: position.y + cardMetrics.head / 2 } };
}

function finish(drop: Drop | undefined): ReturnType<PaletteAction> {
  if (drop?.type === "allowed") return drop.run();
  if (drop) toast.error(drop.reason, { id: "refused drop" });
}

function pointOf(event: Pick<MouseEvent, "clientX" | "clientY"> | TouchEvent): XYPosition {
  const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
  return { x: clientX, y: clientY };
}
