import { z } from "zod";
import { storable } from "@/lib/core/text";
import { type EntryKind, entryKinds, outcomes } from "./entry";

const name = z.string().trim().max(200).transform(storable).optional();
const time = z.iso.datetime({ offset: true, error: "Give a time such as 2030-01-31T09:00:00Z." }).optional();

export const periods = { "1h": 1, "24h": 24, "7d": 7 * 24, "30d": 30 * 24 } as const;
export type Period = keyof typeof periods;
export const period = z.enum(Object.keys(periods) as Period[]);

/** The audit log's filters. The page's URL and the API use the same names. */
export const auditFilter = z.object({
  search: name,
  app: name,
  /** A chat's or a run's id. */
  session: name,
  user: name,
  tool: name,
  hook: name,
  kind: z.enum(Object.keys(entryKinds) as EntryKind[]).optional(),
  outcome: z.enum(outcomes).optional(),
  /** Only the entries that this statistic of the Overview counts. */
  counted: z.enum(["fires", "failures"]).optional(),
  last: period.optional(),
  from: time,
  to: time,
});

export type AuditFilter = z.output<typeof auditFilter>;

export function startOf(last: Period, now: number): Date {
  return new Date(now - periods[last] * 3_600_000);
}
