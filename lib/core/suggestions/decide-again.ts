import { Replay } from "@/lib/core/simulation/backtest/replay";
import type { SimulatedOutcome } from "@/lib/core/simulation/simulate-call";
import type { ScannedCall } from "./scanned-call";
import type { ScannedApp } from "./suggestion";

/** What the saved app would decide if the same call were made now, before any person has answered. */
export function decideAgain({ logged, state }: ScannedCall, scanned: ScannedApp): SimulatedOutcome["type"] {
  const call = { ...logged.call, reportedByClient: false, refusal: undefined };
  const replay = new Replay(scanned, () => state.session);
  return replay.decide({ ...logged, type: "asked", call }).outcome?.type ?? "runs";
}
