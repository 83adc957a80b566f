import { draftApp } from "@/lib/core/drafting/draft-app";
import type { AppliedPack } from "@/lib/core/spec/pack/apply-packs";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { counted } from "@/lib/core/text";
import { decideAgain } from "./decide-again";
import { PackCatches } from "./pack-catches";
import { testOfCall } from "./scanned-call";
import type { Finding, ScannedApp } from "./suggestion";

/** Finds the calls that ran, that the app would still let run, and that a pack which it lacks would have stopped. */
export class Unguarded extends PackCatches {
  constructor(scanned: ScannedApp, packs: AppliedPack[]) {
    super(packs, (call) => decideAgain(call, scanned) === "runs");
  }

  findings(): Finding[] {
    return this.catches().map(({ pack: { name, description }, effects, evidence, sample, outcome }) => {
      const summary = `Of ${counted(evidence.total, "call")}, ${quoted(name)} would have ${effects} that ran unchecked. It ${description.charAt(0).toLowerCase()}${description.slice(1)}`;
      return {
        kind: "unguarded",
        subject: [name],
        title: `Add the pack ${quoted(name)}`,
        evidence: { summary, ...evidence },
        draft: (file) =>
          draftApp(file, [{ type: "add_pack", name }], ({ app }) => [
            testOfCall(`${name} stops a call that once ran`, sample, app, { expect: { outcome } }),
          ]),
      };
    });
  }
}
