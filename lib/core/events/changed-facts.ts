import { jsonEquals } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";

/** `facts` in the form that is stored, or nothing when they are the same as those that were `stored` last. */
export function changedFacts(stored: MachineFacts, facts: MachineFacts): MachineFacts | undefined {
  const given = Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
  return jsonEquals({ ...stored }, given) ? undefined : given;
}
