import type { Highlight } from "@/components/app-editor/app-store";
import { noteOf } from "@/components/app-editor/backtest/kinds";
import {
  type CanvasEdge,
  type CanvasNode,
  type Card,
  type CardBadge,
  heightOf,
  type PortName,
} from "@/components/canvas/card";
import { type Branch, layOut } from "@/components/canvas/layout";
import { problemsByNode } from "@/components/canvas/problem-notes";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Diagnostic } from "@/lib/core/errors";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";
import { actionKinds } from "@/lib/core/spec/graph/event-support";
import type { ActionNode, EventNode, GraphNode, HookGraph, HookNode, ToolNode } from "@/lib/core/spec/graph/hook-graph";
import { conditionInWords, stepInWords } from "@/lib/core/spec/graph/wording";
import { hookEvents } from "@/lib/core/spec/hooks/events";
import { hookSchema } from "@/lib/core/spec/hooks/hook";
import type { StatsOf } from "./use-hook-stats";

/** What the canvas shows on its nodes, besides the hooks themselves. */
export interface Annotations {
  tools: ToolDeclaration[];
  diagnostics: Diagnostic[];
  highlights: Record<string, Highlight>;
  backtest?: Pick<Backtest, "deciders">;
  statsOf: StatsOf;
}

const widths = { event: 164, hook: 216, action: 176, tool: 164 };
const gaps = { event: 36, hook: 20, action: 28, tool: 0 };
const defaultPriority = hookSchema.shape.priority.parse(undefined);

/** The cards and edges that show a graph. On a narrow canvas, each event is drawn above its hooks. */
export function draw(
  graph: HookGraph,
  annotations: Annotations,
  isNarrow: boolean,
): { nodes: CanvasNode[]; edges: CanvasEdge[] } {
  const problems = problemsByNode(annotations.diagnostics, (path) => graph.nodeAt(path)?.id);
  const edges: CanvasEdge[] = [];
  const eventPort = isNarrow ? "stem" : "out";

  function branch(node: GraphNode): Branch<Omit<CanvasNode, "box">> {
    const plain = cardOf(node, annotations, eventPort);
    const look = lookOf(node, annotations.highlights);
    const problem = problems.get(node.id);
    const card: Card = problem
      ? { ...plain, notes: [...plain.notes, problem], look: problem.tone === "danger" ? "failed" : (look ?? "warned") }
      : { ...plain, look: plain.look ?? look };
    if (node.kind !== "event")
      edges.push(node.kind === "hook" ? edgeToHook(node, eventPort, look) : { ...edgeTo(node, "out"), look });

    const width = widths[node.kind];
    const next = childrenOf(node).map(branch);
    return {
      item: { id: node.id, card },
      width,
      height: heightOf(card, width),
      gap: gaps[node.kind],
      next,
      isHeading: isNarrow && node.kind === "event",
    };
  }

  return { nodes: layOut(graph.events.map(branch)).map(({ item, box }) => ({ ...item, box })), edges };
}

function childrenOf(node: GraphNode): GraphNode[] {
  if (node.kind === "event") return node.hooks;
  if (node.kind === "hook") return node.actions;
  return node.kind === "action" && node.destination ? [node.destination] : [];
}

/**
 * Only a highlighted edge starts at the event. The others start at the hook above, because an edge from the event to
 * each hook of a long list would always be in view, and so always be rendered.
 */
function edgeToHook(node: HookNode, eventPort: PortName, look: CanvasEdge["look"]): CanvasEdge {
  const edge = edgeTo(node, eventPort);
  if (look === "reached" || look === "failed") return { ...edge, look };
  const above = node.index > 1 && node.parent.hooks[node.index - 1];
  return above ? { ...edge, from: { nodeId: above.id, name: "trunk" } } : edge;
}

function edgeTo(node: HookNode | ActionNode | ToolNode, port: PortName): CanvasEdge {
  const previous = node.kind === "action" && node.parent.actions[node.index - 1];
  return previous
    ? { from: { nodeId: previous.id, name: "below" }, to: { nodeId: node.id, name: "above" } }
    : { from: { nodeId: node.parent.id, name: port }, to: { nodeId: node.id, name: "in" } };
}

function lookOf(node: GraphNode, highlights: Annotations["highlights"]): CanvasEdge["look"] {
  if (node.kind === "event") return node.hooks.some((hook) => highlightOf(hook, highlights)) ? "reached" : undefined;
  if (node.kind !== "hook") return lookOf(node.parent, highlights);
  const highlight = highlightOf(node, highlights);
  if (!highlight) return node.hook.enabled ? undefined : "off";
  return ({ fired: "reached", skipped: "off", failed: "failed" } as const)[highlight.state];
}

function highlightOf({ hook }: HookNode, highlights: Annotations["highlights"]): Highlight | undefined {
  return Object.hasOwn(highlights, hook.id) ? highlights[hook.id] : undefined;
}

function cardOf(node: GraphNode, annotations: Annotations, eventPort: PortName): Card {
  switch (node.kind) {
    case "event":
      return eventCard(node, eventPort);
    case "hook":
      return hookCard(node, annotations);
    case "action":
      return actionCard(node);
    case "tool":
      return toolCard(node);
  }
}

function eventCard({ event }: EventNode, port: PortName): Card {
  const ports = { [port]: "Add a hook, or drag onto one to move it here" };
  return { kind: "event", title: hookEvents[event].title, summary: event, badges: [], notes: [], ports };
}

export const highlightNotes = {
  fired: { tone: "success", word: "Fired" },
  skipped: { tone: "neutral", word: "Skipped" },
  failed: { tone: "danger", word: "Failed" },
} as const;

function hookCard(node: HookNode, { tools, highlights, statsOf, backtest }: Annotations): Card {
  const { hook, agent, parent, index } = node;
  const badges: (CardBadge | false | undefined)[] = [
    !hook.enabled && { label: "Off", tone: "warning", hint: "Switched off: it never fires" },
    hook.mode === "watch" && {
      label: "Watching",
      tone: "accent",
      hint: "It records what it would do, and does nothing",
    },
    agent && { label: agent.id, tone: "accent", hint: `Only for the agent ${agent.id}` },
    hook.priority !== defaultPriority && { label: `Priority ${hook.priority}` },
    hook.cooldown > 0 && { label: `Cooldown ${hook.cooldown} s` },
    hook.max_fires > 0 && { label: `Max ${hook.max_fires}`, hint: `Fires at most ${hook.max_fires} times` },
  ];
  const highlight = highlightOf(node, highlights);
  const note = highlight && highlightNotes[highlight.state];
  const changed = backtest?.deciders.find(({ hookId }) => hookId === hook.id);
  return {
    kind: "hook",
    title: hook.id,
    isCode: true,
    summary: conditionInWords(hook.condition, tools),
    ordinal: parent.hooks.length > 1 ? index + 1 : undefined,
    badges: badges.filter((badge) => !!badge),
    stats: statsOf([hook.id]),
    notes: [
      note && { tone: note.tone, text: highlight.detail ? `${note.word}: ${highlight.detail}` : note.word },
      changed && noteOf(changed.kinds),
    ].filter((each) => !!each),
    ports: {
      in: "Change the event, or drag onto another",
      out: "Add an action, or drag onto one to use it here",
      trunk: null,
    },
    isMovable: true,
  };
}

function actionCard({ step, parent, index, destination }: ActionNode): Card {
  const isChained = parent.actions.length > 1;
  const { action } = parent.hook;
  const stops = index === 0 && action.type === "chain" && action.stop_on_failure;
  return {
    kind: "action",
    title: actionKinds.get(step.type)?.title ?? step.type,
    summary: stepInWords(step),
    ordinal: isChained ? index + 1 : undefined,
    badges: stops ? [{ label: "Chain stops on failure" }] : [],
    notes: [],
    ports: {
      [index === 0 ? "in" : "above"]: null,
      below: "Add the next action",
      ...(destination && { out: "Change the tool, or drag onto another" }),
    },
    isMovable: isChained,
  };
}

function toolCard({ name, tool, verdict }: ToolNode): Card {
  const card: Card = {
    kind: "tool",
    title: tool?.id ?? name,
    isCode: true,
    summary: tool ? [tool.shortName, `${tool.risk} risk`].filter(Boolean).join(" · ") : "Not a tool of this app",
    badges: [],
    notes: [],
    ports: { in: null },
  };
  if (!verdict) return { ...card, look: "warned" };
  if (verdict.type === "allowed") return card;
  if (verdict.type === "ask")
    return { ...card, badges: [{ label: "Asks first", tone: "warning", hint: verdict.reason }] };
  return {
    ...card,
    look: "warned",
    badges: [{ label: "Refused by a capability gate", tone: "danger", hint: verdict.reason }],
  };
}
