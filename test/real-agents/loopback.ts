import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Checks that this process is in a network namespace with no device but loopback, and turns that on. */
export function openLoopback(): void {
  const devices = readFileSync("/proc/net/dev", "utf8").match(/\S+(?=:)/g);
  assert.deepEqual(devices, ["lo"], "Start this with `npm run real-agents`, which gives it no network but loopback.");
  execFileSync("ip", ["link", "set", "lo", "up"]);
}
