"use client";

import "./canvas.css";
import { Background, ReactFlow, ReactFlowProvider, ViewportPortal } from "@xyflow/react";
import { Plus } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { CanvasContext } from "./canvas-context";
import type { CanvasEdge, CanvasNode } from "./card";
import type { PaletteAction } from "./commands";
import type { GestureHandlers } from "./gesture-handlers";
import { boundsOf } from "./layout";
import { type CardNode, NodeCard } from "./node-card";
import { Popups } from "./popups";
import { RoutedEdge } from "./routed-edge";
import { ShortcutHelp } from "./shortcut-help";
import { useElements } from "./use-elements";
import { useGestures } from "./use-gestures";
import { useViewportFit } from "./use-viewport-fit";
import { CanvasMap, ZoomControls } from "./view-controls";

/** Runs a palette action. If it returns a question, the palette opens beside the element. */
export type RunAction = (response: PaletteAction, beside: HTMLElement) => void;

interface CanvasProps {
  label: string;
  /** Ordered from top to bottom, with each node before its children, as `layOut` returns them. */
  nodes: CanvasNode[];
  edges: CanvasEdge[];
  activeId?: string;
  /** A node to keep in sight while none is active or highlighted. */
  shownId?: string;
  handlers: GestureHandlers;
  addLabel?: string;
  /** Extra rows for the list of shortcuts. Each is a description followed by its keys. */
  shortcuts?: string[][];
  /** Shown at the top, beside the button that adds. */
  notice?: ReactNode;
  empty?(respond: RunAction): ReactNode;
}

const nodeTypes = { card: NodeCard };
const edgeTypes = { routed: RoutedEdge };

/** A graph of cards. Keyboard focus stays on the canvas itself, since cards that are out of view aren't rendered. */
export function Canvas(props: CanvasProps) {
  return (
    <ReactFlowProvider>
      <Surface {...props} />
    </ReactFlowProvider>
  );
}

function Surface(props: CanvasProps) {
  const { label, nodes, edges, activeId, shownId, handlers, addLabel, shortcuts, notice, empty } = props;
  const surface = useRef<HTMLDivElement>(null);
  const active = nodes.find(({ id }) => id === activeId);
  const bounds = useMemo(() => {
    const corners = edges.flatMap(({ route }) => route?.points ?? []).map(([x, y]) => ({ x, y, width: 0, height: 0 }));
    return boundsOf([...nodes.map(({ box }) => box), ...corners]);
  }, [nodes, edges]);
  const highlighted = nodes.find(({ card }) => card.look === "reached");
  const shown = highlighted ? undefined : nodes.find(({ id }) => id === shownId);
  const isFitted = useViewportFit(bounds, nodes[0], active ?? shown, highlighted);
  const gestures = useGestures({ handlers, nodes, active }, surface);
  const { controls, popup, setPopup, dragged } = gestures;
  const elements = useElements(nodes, edges, activeId, dragged);
  const dropTarget = dragged && handlers.dropAt?.(dragged.id, dragged.head.y, dragged.head.x);
  const isEmpty = nodes.length === 0;

  const respond: RunAction = (response, beside) => {
    const { left, bottom } = beside.getBoundingClientRect();
    surface.current?.focus();
    gestures.ask(response(), { x: left, y: bottom });
  };

  return (
    <CanvasContext value={controls}>
      <div
        ref={surface}
        role="application"
        aria-label={label}
        aria-activedescendant={active && controls.domIdOf(active.id)}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it handles the keyboard for all of its cards.
        tabIndex={0}
        data-fixed={handlers.commandsOf ? undefined : ""}
        onKeyDown={gestures.onKeyDown}
        className="canvas relative size-full min-h-0 flex-1 bg-panel outline-none after:pointer-events-none after:absolute after:inset-0 after:z-10 after:border-accent/50 focus-visible:after:border"
      >
        {/* Cards that scroll up fade out before they reach the button. */}
        {handlers.add && !isEmpty && (
          <div className="pointer-events-none absolute inset-x-0 top-0 z-5 h-14 bg-linear-to-b from-85% from-panel" />
        )}
        <div className="pointer-events-none absolute inset-x-3 top-3 z-10 flex items-start gap-3 *:pointer-events-auto">
          {handlers.add && !isEmpty && (
            <Button aria-keyshortcuts="N" onClick={(event) => respond(() => handlers.add?.(), event.currentTarget)}>
              <Plus />
              {addLabel}
            </Button>
          )}
          {notice}
        </div>
        <div className={cn("absolute inset-0", !isFitted && "opacity-0")}>
          <ReactFlow<CardNode>
            {...elements}
            {...gestures.pointer}
            nodeTypes={nodeTypes}
            edgeTypes={edgeTypes}
            onlyRenderVisibleElements
            panOnScroll
            panOnScrollSpeed={1}
            minZoom={0.1}
            maxZoom={1.5}
            nodeDragThreshold={5}
            connectionDragThreshold={4}
            connectionRadius={0}
            connectOnClick={false}
            zoomOnDoubleClick={false}
            elementsSelectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            disableKeyboardA11y
            deleteKeyCode={null}
            selectionKeyCode={null}
            multiSelectionKeyCode={null}
            panActivationKeyCode={null}
          >
            <Background gap={20} />
            {!isEmpty && <ZoomControls>{handlers.commandsOf && <ShortcutHelp more={shortcuts} />}</ZoomControls>}
            <CanvasMap bounds={bounds} />
            {dropTarget && (
              <ViewportPortal>
                <div
                  className={cn(
                    "absolute z-20 -m-0.5 rounded",
                    dropTarget.type === "allowed" ? "bg-accent" : "bg-danger",
                  )}
                  style={{
                    left: dropTarget.line.x,
                    top: dropTarget.line.y,
                    width: dropTarget.line.width + 4,
                    height: (dropTarget.line.height ?? 0) + 4,
                  }}
                />
              </ViewportPortal>
            )}
          </ReactFlow>
        </div>
        {isEmpty && <div className="absolute inset-0 z-5 grid overflow-y-auto">{empty?.(respond)}</div>}
      </div>
      {popup && (
        <Popups
          key={`${popup.type} ${popup.at.x} ${popup.at.y}`}
          popup={popup}
          onAsk={(question) => gestures.ask(question, popup.at)}
          onClose={(isElsewhere) => {
            setPopup((open) => (open === popup ? undefined : open));
            if (!isElsewhere) surface.current?.focus({ preventScroll: true });
          }}
        />
      )}
    </CanvasContext>
  );
}
