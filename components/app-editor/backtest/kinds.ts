import type { CardNote } from "@/components/canvas/card";
import { type ChangeKind, changeKinds } from "@/lib/core/simulation/backtest/changes";
import type { KindCounts } from "@/lib/core/simulation/backtest/comparison";

/** The words and the colour for each kind of change that a backtest finds. */
export const kindLooks: Record<ChangeKind, { words: string; tone: CardNote["tone"] }> = {
  blocked: { words: "newly blocked", tone: "danger" },
  allowed: { words: "no longer blocked", tone: "warning" },
  asks: { words: "newly asked about", tone: "warning" },
  unasked: { words: "no longer asked about", tone: "warning" },
  differs: { words: "handled differently", tone: "warning" },
  fires: { words: "newly acted on", tone: "success" },
  silent: { words: "no longer acted on", tone: "warning" },
  watched: { words: "watched differently", tone: "neutral" },
};

export function countsInWords(kinds: KindCounts): string {
  return changeKinds
    .flatMap((kind) => (kinds[kind] ? `${kinds[kind].toLocaleString("en")} ${kindLooks[kind].words}` : []))
    .join(", ");
}

/** The note on a hook's node that counts its changes, in the colour of the most severe kind. */
export function noteOf(kinds: KindCounts): CardNote {
  const mostSevere = changeKinds.find((kind) => kinds[kind]) ?? "watched";
  return { tone: kindLooks[mostSevere].tone, text: countsInWords(kinds) };
}

export function sumOfKinds(all: KindCounts[]): KindCounts {
  return Object.fromEntries(changeKinds.map((kind) => [kind, all.reduce((sum, kinds) => sum + (kinds[kind] ?? 0), 0)]));
}
