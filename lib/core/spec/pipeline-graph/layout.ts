import type { Path } from "@/lib/core/json";
import { isGroup, type PipelineStep } from "@/lib/core/spec/pipeline/step";
import { dataLinks } from "./data-links";
import type { Gap, StepLists } from "./parts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A line between two nodes, by their ids. */
export interface Edge {
  /**
   * `order` leads to what runs next, and `exit` from a group's last step to its edge. `yes` and `no` leave a
   * condition. `data` leads to a step that reads the other, and `failure` to the `onFailure` steps.
   */
  kind: "order" | "exit" | "yes" | "no" | "data" | "failure";
  from: string;
  to: string;
  /** The line's ends and corners. Each segment is horizontal or vertical. */
  points: [x: number, y: number][];
}

export interface Layout {
  /** By node id, in the order of the file. A group's box holds its steps. */
  boxes: Map<string, Box>;
  lines: Edge[];
  /** Each place where a step can be dropped, with the line that marks it. */
  gaps: (Gap & { line: Box })[];
}

export interface LayoutOptions {
  /** The ids of the nodes that start a run, which stand side by side at the top. */
  triggers: string[];
  hasInputs: boolean;
  /** The height of a node's card at this width. For a group, that is its heading. */
  heightOf(id: string, width: number): number;
}

/** The id of the node that shows a step's `if`. */
export const conditionOf = (part: string) => `${part}:if`;

const widths = { card: 288, beside: 216, end: 64 };
const space = { row: 32, column: 20, frame: 16, pill: 26, bypass: 20, lane: 10, empty: 52 };

/** Something that is laid out around a vertical axis, and reaches `left` and `right` of it. */
interface Block {
  left: number;
  right: number;
  /** Draws it from `top` down. The line from `from` leads into it. */
  place(axis: number, top: number, from: End[]): Placed;
}

/** Where a line leaves a node. */
type End = { id: string; x: number; y: number };
type Placed = { ends: End[]; bottom: number };

/** Lays a pipeline out from top to bottom, with the branches of a parallel group side by side. */
export function layOutPipeline(pipeline: StepLists, { triggers, hasInputs, heightOf }: LayoutOptions): Layout {
  const { boxes, lines, gaps }: Layout = { boxes: new Map(), lines: [], gaps: [] };

  function join(kind: Edge["kind"], ends: End[], to: string, x: number, y: number) {
    const turn = y - space.row / 2;
    for (const end of ends) {
      const corners: Edge["points"] =
        end.x === x
          ? []
          : [
              [end.x, turn],
              [x, turn],
            ];
      lines.push({ kind, from: end.id, to, points: [[end.x, end.y], ...corners, [x, y]] });
    }
  }

  function card(id: string, width: number, height = heightOf(id, width)): Block {
    return {
      left: width / 2,
      right: width / 2,
      place(axis, top, from) {
        boxes.set(id, { x: axis - width / 2, y: top, width, height });
        join("order", from, id, axis, top);
        return { ends: [{ id, x: axis, y: top + height }], bottom: top + height };
      },
    };
  }

  function frame(id: string, inside: Block, leastWidth: number): Block {
    const half = Math.max(leastWidth / 2, inside.left + space.frame, inside.right + space.frame);
    return {
      left: half,
      right: half,
      place(axis, top, from) {
        const box = { x: axis - half, y: top, width: 2 * half, height: heightOf(id, 2 * half) };
        boxes.set(id, box);
        join("order", from, id, axis, top);
        const inner = inside.place(axis, top + box.height + space.row, [{ id, x: axis, y: top + box.height }]);
        const bottom = inner.bottom + space.row;
        box.height = bottom - top;
        if (id !== "onFailure") join("exit", inner.ends, id, axis, bottom);
        return { ends: [{ id, x: axis, y: bottom }], bottom };
      },
    };
  }

  function conditional(id: string, body: Block, width: number): Block {
    const pill = card(conditionOf(id), width - 2 * space.bypass, space.pill);
    const left = body.left + space.bypass;
    return {
      left,
      right: body.right,
      place(axis, top, from) {
        const asked = pill.place(axis, top, from);
        const { ends, bottom } = body.place(axis, asked.bottom + space.row, []);
        join("yes", asked.ends, id, axis, asked.bottom + space.row);
        const [level, rejoin] = [top + space.pill / 2, bottom + space.bypass];
        const points: Edge["points"] = [
          [axis - pill.left, level],
          [axis - left, level],
          [axis - left, rejoin],
          [axis, rejoin],
        ];
        lines.push({ kind: "no", from: conditionOf(id), to: id, points });
        return { ends, bottom: rejoin - space.bypass / 4 };
      },
    };
  }

  function step(written: PipelineStep, at: Path, width: number): Block {
    const id = at.join(".");
    const [steps, list] = [written.steps ?? [], [...at, "steps"]];
    const inside = () => (written.type === "parallel" ? branches(steps, list) : sequence(steps, list, width));
    const body = isGroup(written) ? frame(id, inside(), width) : card(id, width);
    return written.if === undefined ? body : conditional(id, body, width);
  }

  function empty(list: Path): Block {
    const half = widths.beside / 2;
    return {
      left: half,
      right: half,
      place(axis, top) {
        gaps.push({ list, index: 0, line: { x: axis - half, y: top, width: 2 * half, height: 0 } });
        return { ends: [], bottom: top + space.empty - space.row };
      },
    };
  }

  function sequence(steps: PipelineStep[], list: Path, width: number): Block {
    if (steps.length === 0) return empty(list);
    const blocks = steps.map((each, index) => step(each, [...list, index], width));
    const links = dataLinks(steps);
    const laneAt = (lane: number) => Math.max(...blocks.map(({ right }) => right)) + (lane + 2) * space.lane;
    return {
      left: Math.max(...blocks.map(({ left }) => left)),
      right: Math.max(laneAt(-2), ...links.map(({ lane }) => laneAt(lane))),
      place(axis, top, from) {
        let last: Placed = { ends: from, bottom: top - space.row };
        for (let index = 0; index <= blocks.length; index++) {
          gaps.push({ list, index, line: { x: axis - width / 2, y: last.bottom + space.row / 2, width, height: 0 } });
          last = blocks[index]?.place(axis, last.bottom + space.row, last.ends) ?? last;
        }
        for (const link of links) dataLine([...list, link.from], [...list, link.to], axis + laneAt(link.lane));
        return last;
      },
    };
  }

  function dataLine(source: Path, reader: Path, lane: number) {
    const [from, to] = [source.join("."), reader.join(".")];
    const [a, b] = [boxes.get(from), boxes.get(to)];
    if (!a || !b) return;
    const [start, end] = [a.y + 27, b.y + 11];
    lines.push({
      kind: "data",
      from,
      to,
      points: [
        [a.x + a.width, start],
        [lane, start],
        [lane, end],
        [b.x + b.width, end],
      ],
    });
  }

  function branches(steps: PipelineStep[], list: Path): Block {
    if (steps.length === 0) return empty(list);
    return sideBySide(
      steps.map((each, index) => step(each, [...list, index], widths.beside)),
      list,
    );
  }

  function sideBySide(blocks: Block[], list?: Path): Block {
    const half = blocks.reduce((sum, { left, right }) => sum + left + right + space.column, -space.column) / 2;
    return {
      left: half,
      right: half,
      place(axis, top, from) {
        const edges = [axis - half];
        const placed = blocks.map(({ left, right, place }) => {
          const x = edges.at(-1) ?? 0;
          edges.push(x + left + right + space.column);
          return place(x + left, top, from);
        });
        const bottom = Math.max(...placed.map((each) => each.bottom));
        const lineAt = (x: number) => ({ x: x - space.column / 2, y: top, width: 0, height: bottom - top });
        if (list) gaps.push(...edges.map((x, index) => ({ list, index, line: lineAt(x) })));
        return { ends: placed.flatMap(({ ends }) => ends), bottom };
      },
    };
  }

  const column = [
    sideBySide(triggers.map((id) => card(id, triggers.length > 1 ? widths.beside : widths.card))),
    ...(hasInputs ? [card("inputs", widths.card)] : []),
    sequence(pipeline.steps, ["steps"], widths.card),
    card("end", widths.end, space.pill),
  ];
  const { onFailure = [] } = pipeline;
  const recovery = onFailure.length > 0 && frame("onFailure", sequence(onFailure, ["onFailure"], widths.card), 0);
  const axis = Math.max(...column.map(({ left }) => left), recovery ? recovery.left : 0);
  const { ends, bottom } = column.reduce<Placed>(
    (last, block) => block.place(axis, last.bottom + space.row, last.ends),
    { ends: [], bottom: -space.row },
  );
  if (recovery) {
    recovery.place(axis, bottom + 1.5 * space.row, []);
    join("failure", ends, "onFailure", axis, bottom + 1.5 * space.row);
  }
  return { boxes, lines, gaps };
}

/** The gap whose line is nearest to a point. */
export function nearestGap<Marked extends { line: Box }>(gaps: Marked[], x: number, y: number): Marked | undefined {
  const outside = (at: number, start: number, size: number) => Math.max(start - at, 0, at - start - size);
  const distanceOf = ({ line }: Marked) => Math.hypot(outside(x, line.x, line.width), outside(y, line.y, line.height));
  return gaps.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0];
}
