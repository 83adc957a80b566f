import { beforeEach, expect, test, vi } from "vitest";
import { limits } from "@/lib/core/limits";
import { Capacity } from "./capacity";

let capacity;
let endings;
beforeEach(() => {
  vi.useFakeTimers();
  capacity = new Capacity();
  endings = [];
  return () => vi.useRealTimers();
});

function hang(count, userId = null) {
  for (let index = 0; index < count; index++) capacity.count(userId, new Promise((resolve) => endings.push(resolve)));
}

/** Starts as many of the person's streams as the worker allows, second after second, and gives their number. */
function fill(userId) {
  const before = endings.length;
  while (capacity.roomFor(userId) > 0) {
    hang(capacity.roomFor(userId), userId);
    vi.advanceTimersByTime(1000);
  }
  return endings.length - before;
}

test("streams that only wait leave slots for new ones, up to the worker's limit", async () => {
  hang(limits.startingStreamsPerWorker);
  const hasSlot = vi.fn();
  void capacity.waitForSlot().then(hasSlot);
  await vi.advanceTimersByTimeAsync(0);
  expect(hasSlot).toHaveBeenCalledTimes(0);
  await vi.advanceTimersByTimeAsync(1000);
  expect(hasSlot).toHaveBeenCalledTimes(1);

  // Fake timers slow down with their number, so these start in batches.
  while (endings.length < limits.streamsPerWorker) {
    hang(Math.min(100, limits.streamsPerWorker - endings.length));
    vi.advanceTimersByTime(1000);
  }
  void capacity.waitForSlot().then(hasSlot);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(hasSlot).toHaveBeenCalledTimes(1);
  endings[0]();
  await vi.advanceTimersByTimeAsync(0);
  expect(hasSlot).toHaveBeenCalledTimes(2);
});

test("a person gets half of the slots that others are not using", () => {
  expect(capacity.roomFor("ann")).toBe(256);
  expect(["ann", "bo", "cy"].map(fill)).toEqual([2500, 1250, 625]);
  expect(capacity.roomFor("di")).toBe(256);
});
