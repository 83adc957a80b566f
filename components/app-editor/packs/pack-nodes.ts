import { noteOf, sumOfKinds } from "@/components/app-editor/backtest/kinds";
import { type Annotations, highlightNotes } from "@/components/app-editor/canvas/drawing";
import { type CanvasNode, type Card, type CardBadge, type CardNote, heightOf } from "@/components/canvas/card";
import { problemsByNode } from "@/components/canvas/problem-notes";
import type { PlacedPack } from "@/lib/core/spec/graph/placed-packs";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { shortHookId } from "@/lib/core/spec/pack/read-pack";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { counted } from "@/lib/core/text";

const width = 216;
const gap = 16;
const gapAboveHooks = 36;

export function packNodeId({ pack }: PlacedPack): string {
  return `pack:${pack.name}`;
}

/** Puts one node for each pack above the app's own hooks, in rows, since at equal priority packs' hooks run first. */
export function withPackNodes(
  hookNodes: CanvasNode[],
  packs: PlacedPack[],
  annotations: Annotations,
  columns: number,
): CanvasNode[] {
  if (packs.length === 0) return hookNodes;
  const problems = problemsByNode(
    annotations.diagnostics,
    (path) => packs.find((placed) => startsWith(path, placed.path))?.pack.name,
  );
  const nodes: CanvasNode[] = [];
  let y = 0;
  for (let first = 0; first < packs.length; first += columns) {
    const row = packs.slice(first, first + columns).map((placed, column) => {
      const card = packCard(placed.pack, annotations, problems.get(placed.pack.name));
      return {
        id: packNodeId(placed),
        card,
        box: { x: column * (width + gap), y, width, height: heightOf(card, width) },
      };
    });
    nodes.push(...row);
    y += Math.max(...row.map(({ box }) => box.height)) + gap;
  }
  const top = y - gap + gapAboveHooks;
  return [...nodes, ...hookNodes.map((node) => ({ ...node, box: { ...node.box, y: node.box.y + top } }))];
}

function packCard(
  pack: AppliedPack,
  { highlights, backtest, statsOf }: Annotations,
  problem: CardNote | undefined,
): Card {
  const ids = pack.hooks.map(({ id }) => id);
  const enabled = pack.hooks.filter((hook) => hook.enabled).length;
  const hooks = counted(ids.length, "hook");
  const badges: (CardBadge | false)[] = [
    { label: enabled === ids.length ? hooks : `${enabled} of ${hooks}` },
    pack.required && { label: "Required", tone: "accent", hint: "It applies to every app, and can't be switched off" },
    pack.isPinned && { label: `v${pack.version}`, hint: `Pinned to version ${pack.version}` },
    pack.mode === "watch" && {
      label: "Watching",
      tone: "accent",
      hint: "Its hooks record what they would do, and do nothing",
    },
  ];
  const inState = (state: keyof typeof highlightNotes) => ids.filter((id) => highlights[id]?.state === state);
  const highlightNote = (state: "fired" | "failed") => {
    const names = inState(state).map((id) => shortHookId(id, pack.name));
    return (
      names.length > 0 && {
        tone: highlightNotes[state].tone,
        text: `${highlightNotes[state].word}: ${names.join(", ")}`,
      }
    );
  };
  const changed = backtest?.deciders.filter(({ hookId }) => hookId && ids.includes(hookId)) ?? [];

  function look(): Card["look"] {
    if (problem?.tone === "danger" || inState("failed").length > 0) return "failed";
    if (inState("fired").length > 0) return "reached";
    if (enabled === 0 || inState("skipped").length > 0) return "off";
    return problem && "warned";
  }

  return {
    kind: "pack",
    title: pack.name,
    isCode: true,
    summary: pack.description || "No description",
    badges: badges.filter((badge) => !!badge),
    stats: statsOf(ids),
    notes: [
      highlightNote("fired"),
      highlightNote("failed"),
      changed.length > 0 && noteOf(sumOfKinds(changed.map(({ kinds }) => kinds))),
      problem,
    ].filter((note) => !!note),
    look: look(),
    ports: {},
  };
}
