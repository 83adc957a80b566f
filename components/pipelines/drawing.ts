import { type CanvasEdge, type CanvasNode, type Card, type CardNote, heightOf } from "@/components/canvas/card";
import type { RunView } from "@/lib/core/events/run-view";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { isGroup } from "@/lib/core/spec/pipeline/step";
import { placedSteps } from "@/lib/core/spec/pipeline/step-tree";
import { conditionOf, type Edge, type Layout, layOutPipeline } from "@/lib/core/spec/pipeline-graph/layout";
import { type NodeOutcome, outcomesOf } from "@/lib/core/spec/pipeline-graph/outcomes";
import { outcomeOnCard, stepCard } from "./step-cards";

/** What the card of a trigger, or of the inputs, says. */
export type StartCard = Pick<Card, "title" | "summary" | "badges" | "icon">;

interface Annotations {
  /** By node id. */
  triggers: Record<string, StartCard>;
  inputs?: StartCard;
  /** By node id. */
  problems?: Map<string, CardNote>;
  /** Its steps are matched to the pipeline's by their ids. */
  run?: RunView;
  isEditable?: boolean;
}

export interface Drawing {
  nodes: CanvasNode[];
  edges: CanvasEdge[];
  gaps: Layout["gaps"];
}

/** A pipeline's graph, for the editor and for a run's page. `partAt` gives the ids of its nodes. */
export function draw(pipeline: Pick<Pipeline, "steps" | "onFailure">, annotations: Annotations): Drawing {
  const { triggers, inputs, problems, run, isEditable } = annotations;
  const label = (text: string) => (isEditable ? text : null);
  const noAdd = { above: null, below: null };
  const addBelow = { above: null, below: label("Add a step here") };
  const addInside = label("Add a step inside");
  const plain = { summary: "", badges: [], notes: [] };
  const cards = new Map<string, Card>();
  const outcomes = new Map<string, NodeOutcome>();

  for (const [id, start] of Object.entries({ ...triggers, ...(inputs && { inputs }) })) {
    const ports = inputs && id !== "inputs" ? noAdd : addBelow;
    cards.set(id, { ...start, kind: "trigger", notes: [], look: run && "reached", ports });
  }
  const ofRun = run && outcomesOf(run);
  for (const { step, at, key } of placedSteps(pipeline)) {
    const id = at.join(".");
    const outcome = ofRun?.get(key);
    if (outcome) outcomes.set(id, outcome).set(conditionOf(id), outcome);
    const out = label("Use its output: click for a new step, or drag onto a later one");
    const ports = { ...addBelow, out, ...(isGroup(step) && { inside: addInside }) };
    cards.set(id, { ...stepCard(step), ...(outcome && outcomeOnCard(outcome)), ports, isMovable: isEditable });
    const title = `if ${step.if}`;
    cards.set(conditionOf(id), { ...plain, kind: "condition", shape: "pill", title, isCode: true, ports: noAdd });
  }
  cards.set("end", { ...plain, kind: "end", shape: "pill", title: "End", ports: noAdd });
  const summary = "These run if a step above fails";
  const recovery = { ...plain, title: "On failure", summary, ports: { ...noAdd, inside: addInside } };
  cards.set("onFailure", { ...recovery, kind: "failure", shape: "frame" });

  for (const [id, card] of cards) {
    const problem = problems?.get(id);
    const look = problem?.tone === "danger" ? "failed" : (card.look ?? "warned");
    if (problem) cards.set(id, { ...card, look, notes: [...card.notes, problem] });
  }

  const { boxes, lines, gaps } = layOutPipeline(pipeline, {
    triggers: Object.keys(triggers),
    hasInputs: Boolean(inputs),
    heightOf(id, width) {
      const card = cards.get(id);
      return card ? heightOf(card, width) : 0;
    },
  });
  const nodes = [...boxes].flatMap(([id, box]): CanvasNode[] => {
    const card = cards.get(id);
    const movesWith = [...boxes.keys()].filter((other) => id.startsWith(`${other}.`) || id === conditionOf(other));
    return card ? [{ id, card, box, movesWith }] : [];
  });
  return { nodes, edges: lines.map((line) => edgeOf(line, run && lookOf(line, outcomes, run))), gaps };
}

const labels: Partial<Record<Edge["kind"], { text: string; right: number; down: number }>> = {
  yes: { text: "yes", right: 7, down: 17 },
  no: { text: "no", right: -26, down: -6 },
  failure: { text: "if a step failed", right: 7, down: 26 },
};

function edgeOf({ kind, from, to, points }: Edge, look: CanvasEdge["look"]): CanvasEdge {
  const [[x, y] = [0, 0]] = points;
  const words = labels[kind];
  const label = words && { text: words.text, x: x + words.right, y: y + words.down };
  const isData = kind === "data";
  return {
    from: { nodeId: from, name: isData ? "out" : "below" },
    to: { nodeId: to, name: "above" },
    route: { points, label, hasArrow: kind !== "exit" && kind !== "no" },
    look: look ?? (kind === "failure" ? "off" : undefined),
    isData,
  };
}

/** Highlighted where the run went, and dashed where it will not go. */
function lookOf({ kind, from, to }: Edge, outcomes: Map<string, NodeOutcome>, run: RunView): CanvasEdge["look"] {
  if (kind === "data") return undefined;
  if (kind === "failure") return run.onFailure.some(({ startedAt }) => startedAt) ? "failed" : "off";
  if (to === "inputs") return "reached";
  if (to === "end") return run.status === "succeeded" ? "reached" : run.endedAt ? "off" : undefined;
  const outcome = outcomes.get(kind === "exit" ? from : to);
  if (!outcome || outcome.status === "queued") return undefined;
  const { status, view, counts } = outcome;
  const wasSkipped = view ? view.skipped === "condition" : Boolean(counts?.skipped);
  if (kind === "no") return wasSkipped ? "reached" : "off";
  if (kind === "exit")
    return status === "succeeded" || view?.skipped === "condition" || counts?.succeeded ? "reached" : undefined;
  return status !== "skipped" || (to.endsWith(conditionOf("")) && wasSkipped) ? "reached" : "off";
}
