import { expect, test } from "vitest";
import { faultWeights } from "@/test/chaos/faults";
import { runChaos } from "@/test/chaos/run-chaos";

test("every promise about crashes holds through one fault of each kind", async () => {
  const kinds = Object.keys(faultWeights);
  const { broken, stats, inflicted } = await runChaos({ seed: 1, faults: kinds.length, actions: 100, workers: 1 });

  expect(Object.entries(broken).filter(([, offenders]) => offenders.length > 0)).toEqual([]);
  expect(Object.keys(inflicted).sort()).toEqual(kinds.sort());
  expect(stats["hook actions due"]).toBeGreaterThanOrEqual(100);
}, 240_000);
