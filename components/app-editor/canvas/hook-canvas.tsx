"use client";

import { useMemo, useState } from "react";
import { AddPack } from "@/components/app-editor/packs/add-pack";
import { MoveToPackDialog } from "@/components/app-editor/packs/move-to-pack-dialog";
import { packNodeId, withPackNodes } from "@/components/app-editor/packs/pack-nodes";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { Canvas } from "@/components/canvas/canvas";
import type { GestureHandlers } from "@/components/canvas/gesture-handlers";
import { useWidth } from "@/components/canvas/use-width";
import { StaleGraphNotice } from "@/components/editor/stale-graph-notice";
import type { Path } from "@/lib/core/json";
import { type GraphNode, hookGraph } from "@/lib/core/spec/graph/hook-graph";
import { packAt, placedPacks } from "@/lib/core/spec/graph/placed-packs";
import { draw } from "./drawing";
import { connect, dropAt, openPort } from "./drops";
import { editingOf } from "./editing";
import { FirstHook } from "./first-hook";
import { commandsOf, packCommands } from "./node-commands";
import { askNewHook } from "./questions";
import { useHookStats } from "./use-hook-stats";

const widthOfFourColumns = 800;

export function HookCanvas() {
  const store = useAppStore();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);
  const diagnostics = useAppEditor((state) => state.diagnostics);
  const highlights = useAppEditor((state) => state.highlights);
  const backtest = useAppEditor((state) => state.backtest);
  const selection = useAppEditor((state) => state.selection);
  const drafted = useAppEditor((state) => state.drafted);
  const statsOf = useHookStats();
  const { packName, readOnlyReason } = store.getState();
  const [movingHookId, setMovingHookId] = useState<string>();

  const [width = 0, measured] = useWidth();
  const isNarrow = width < widthOfFourColumns;
  const graph = useMemo(() => hookGraph(app, tools), [app, tools]);
  const packs = useMemo(() => placedPacks(app), [app]);
  const { nodes, edges } = useMemo(() => {
    const annotations = { tools, diagnostics, highlights, backtest, statsOf };
    const { nodes, edges } = draw(graph, annotations, isNarrow);
    return { nodes: withPackNodes(nodes, packs, annotations, isNarrow ? 2 : 3), edges };
  }, [graph, packs, tools, diagnostics, highlights, backtest, statsOf, isNarrow]);
  const packOf = (id: string | null) => packs.find((placed) => packNodeId(placed) === id);
  const editing = editingOf(store, app, tools);

  // An event has no path and a tool shares its action's, so the selection alone can't say that one is active.
  const [picked, setPicked] = useState<{ id: string; selection: Path | null }>();
  const isPicked =
    picked?.selection === selection && (selection === null || graph.nodes.get(picked.id)?.kind === "tool");
  const activeId = isPicked ? picked.id : idAt(selection);

  function idAt(path?: Path | null): string | undefined {
    if (!path) return undefined;
    const pack = packAt(app, path);
    return pack ? packNodeId(pack) : graph.nodeAt(path)?.id;
  }

  function withNode<Result>(id: string, act: (node: GraphNode) => Result): Result | undefined {
    const node = graph.nodes.get(id);
    return node && act(node);
  }

  const handlers: GestureHandlers = {
    activate(id) {
      const node = id === null ? undefined : graph.nodes.get(id);
      const path = node && node.kind !== "event" ? node.path : (packOf(id)?.path ?? null);
      store.getState().select(path);
      store.setState({ drafted: undefined });
      setPicked(node?.kind === "event" || node?.kind === "tool" ? { id: node.id, selection: path } : undefined);
    },
    add: () => askNewHook(editing),
    commandsOf(id) {
      const placed = packOf(id);
      if (placed) return packCommands(editing, placed);
      return withNode(id, (node) => commandsOf(editing, node, packName ? undefined : setMovingHookId)) ?? [];
    },
    openPort: ({ nodeId, name }) => withNode(nodeId, (node) => openPort(editing, node, name)),
    connect: ({ nodeId, name }, id) =>
      withNode(nodeId, (from) => withNode(id, (to) => connect(editing, from, name, to))),
    dropAt: (id, y) =>
      withNode(id, (node) => dropAt(editing, graph, node, y, new Map(nodes.map(({ id, box }) => [id, box])))),
  };

  return (
    <div ref={measured} className="size-full min-h-0 flex-1">
      {width > 0 && (
        <Canvas
          label="Hook canvas"
          addLabel="Add hook"
          nodes={nodes}
          edges={edges}
          activeId={activeId}
          shownId={idAt(drafted)}
          handlers={readOnlyReason ? { activate: handlers.activate } : handlers}
          notice={
            <>
              {!packName && <AddPack />}
              <StaleGraphNotice />
            </>
          }
          empty={(respond) => <FirstHook editing={editing} respond={respond} />}
        />
      )}
      {movingHookId && <MoveToPackDialog hookId={movingHookId} onClose={() => setMovingHookId(undefined)} />}
    </div>
  );
}
