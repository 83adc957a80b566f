import { expect, test } from "vitest";
import { fitWidth, margin, showsMap } from "./fit";

test("the minimap covers no part of a graph whose width is in view", () => {
  for (const width of [390, 447, 652, 1072]) {
    for (let across = 200; across * 0.8 <= width; across += 7) {
      for (const height of [300, 700, 2000]) {
        const [graph, canvas] = [
          { width: across, height },
          { width, height: 712 },
        ];
        const { x, zoom } = fitWidth(graph, across / 2, canvas);
        const edge = width - (showsMap(graph, zoom, canvas) ? margin.map : 0);
        expect(Math.round(x + across * zoom)).toBeLessThanOrEqual(edge);
      }
    }
  }
});

test.each([
  ["a short graph is centred", 400, 300, 652, { x: 126, zoom: 1 }, false],
  ["a tall one moves aside", 500, 2000, 652, { x: 52, zoom: 1 }, true],
  ["a tall and wide one shrinks", 670, 2000, 652, { x: 16, zoom: 0.8 }, true],
  ["one that can't shrink enough has no minimap", 775, 2000, 652, { x: 16, zoom: 0.8 }, false],
  ["a phone keeps no room for one", 290, 2000, 390, { x: 50, zoom: 1 }, false],
])("%s", (_, width, height, canvasWidth, view, hasMap) => {
  const canvas = { width: canvasWidth, height: 712 };
  expect(fitWidth({ width, height }, width / 2, canvas)).toEqual(view);
  expect(showsMap({ width, height }, view.zoom, canvas)).toBe(hasMap);
});
