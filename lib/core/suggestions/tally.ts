import { evidenceOf, type ScannedCall, shorterOf } from "./scanned-call";
import type { EvidenceCall } from "./suggestion";

const mostMisses = 20;
const mostFollowed = 3;
const fewestTimes = 10;
const lowestRate = 0.8;
/** What the true rate must be above, with 95% confidence. It keeps a lucky run in a small sample from counting. */
const lowestTrueRate = 0.6;

/** How often a step was taken where it was expected, with sample calls after which it was taken and was missed. */
export class Tally {
  count = 0;
  total = 0;
  /** A call at which the step was missed, for a test. */
  sample: ScannedCall | undefined;
  private missed: EvidenceCall[] = [];
  private followed: EvidenceCall[] = [];

  static sum(tallies: Tally[]): Tally {
    const sum = new Tally();
    for (const { count, total, sample, missed, followed } of tallies) {
      sum.count += count;
      sum.total += total;
      sum.sample = sample ? shorterOf(sum.sample, sample) : sum.sample;
      sum.missed.push(...missed);
      sum.followed.push(...followed);
    }
    return sum;
  }

  add(call: ScannedCall, wasTaken: boolean): void {
    if (!wasTaken && call.isCutShort) return;
    this.total += 1;
    if (wasTaken) this.count += 1;
    if (wasTaken && this.followed.length < mostFollowed) this.followed.push(evidenceOf(call, "followed"));
    if (wasTaken || this.missed.length >= mostMisses) return;
    this.missed.push(evidenceOf(call, "missed"));
    this.sample = shorterOf(this.sample, call);
  }

  get rate(): number {
    return this.count / Math.max(1, this.total);
  }

  /** The lower end of the rate's Wilson score interval. */
  get lowerBound(): number {
    const [{ rate, total }, z] = [this, 1.96];
    const spread = z * Math.sqrt((rate * (1 - rate) + (z * z) / (4 * total)) / total);
    return total === 0 ? 0 : (rate + (z * z) / (2 * total) - spread) / (1 + (z * z) / total);
  }

  /** Whether the step is taken nearly always, and often enough to tell. */
  get isHabit(): boolean {
    return this.count >= fewestTimes && this.rate >= lowestRate && this.lowerBound >= lowestTrueRate;
  }

  /** Whether it is worth going on counting through older sessions. */
  get isPromising(): boolean {
    return this.count >= 3 && this.rate >= lowestTrueRate;
  }

  /** The missed calls and then the others, each with the latest first. */
  get calls(): EvidenceCall[] {
    return [...latestOf(this.missed, mostMisses), ...latestOf(this.followed, mostFollowed)];
  }
}

export function latestOf(calls: EvidenceCall[], most: number): EvidenceCall[] {
  return calls.toSorted((a, b) => b.at.localeCompare(a.at) || b.seq - a.seq).slice(0, most);
}

/** Such as "36 of 40". */
export function shareOf({ count, total }: Pick<Tally, "count" | "total">): string {
  return `${count.toLocaleString("en")} of ${total.toLocaleString("en")}`;
}
