import { diffLines, diffWordsWithSpace } from "diff";
import { applySplices, type Splice } from "@/lib/core/spec/edit/lines";

/** A diff can take quadratic time, so it is abandoned after this long. */
export const diffTimeoutMs = 1000;

type Unit = "lines" | "words";

/** A three-way merge. Undefined if the two sides changed the same or adjacent lines (or words) differently. */
export function merge(base: string, mine: string, theirs: string, unit: Unit = "lines"): string | undefined {
  return combine(base, changesTo(base, mine, unit), changesTo(base, theirs, unit), false);
}

/** Like `merge` by lines, but if both sides only add lines at the same place, both are kept, `first`'s first. */
export function mergeAdditions(base: string, first: string, second: string): string | undefined {
  return combine(base, changesTo(base, first, "lines"), changesTo(base, second, "lines"), true);
}

function combine(base: string, ours: Splice[] | undefined, others: Splice[] | undefined, keepsBoth: boolean) {
  if (!ours || !others) return undefined;

  const splices: Splice[] = [];
  for (const next of [...ours, ...others].sort((a, b) => a.start - b.start)) {
    const last = splices.at(-1);
    if (!last || last.end < next.start) splices.push(next);
    else if (last.start !== next.start || last.end !== next.end) return undefined;
    else if (last.text === next.text) continue;
    else if (keepsBoth && next.start === next.end) last.text += next.text;
    else return undefined;
  }
  return applySplices(base, splices);
}

function changesTo(base: string, text: string, unit: Unit): Splice[] | undefined {
  const options = { timeout: diffTimeoutMs };
  const parts = unit === "lines" ? diffLines(base, text, options) : diffWordsWithSpace(base, text, options);
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of parts ?? []) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const open = splices.at(-1)?.end === at ? splices.pop() : undefined;
      splices.push({ start: open?.start ?? at, end, text: (open?.text ?? "") + (added ? value : "") });
    }
    at = end;
  }
  return parts && splices;
}
