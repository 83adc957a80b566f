import { expect, onTestFinished, test, vi } from "vitest";
import { limits } from "@/lib/core/limits";
import { Capacity } from "./capacity";

test("streams that only wait leave slots for new ones, up to the worker's limit", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const capacity = new Capacity();
  const endings = [];
  const hang = (count) => {
    while (endings.length < count) capacity.count(new Promise((resolve) => endings.push(resolve)));
  };

  hang(260);
  const hasSlot = vi.fn();
  void capacity.waitForSlot().then(hasSlot);
  await vi.advanceTimersByTimeAsync(1000);
  expect(hasSlot).toHaveBeenCalledTimes(1);

  hang(limits.streamsPerWorker);
  void capacity.waitForSlot().then(hasSlot);
  // The async form waits for the event loop after each of these thousands of timers.
  vi.advanceTimersByTime(60_000);
  await vi.advanceTimersByTimeAsync(0);
  expect(hasSlot).toHaveBeenCalledTimes(1);
  endings[0]();
  await vi.advanceTimersByTimeAsync(0);
  expect(hasSlot).toHaveBeenCalledTimes(2);
});
