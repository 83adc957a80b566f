import type { Findings } from "@/lib/core/spec/checks/findings";
import { checkTimezone, refuseAbbreviation } from "@/lib/core/time/time-zones";
import { checkCron } from "./due-times";
import type { Timing } from "./pipeline";

export function checkTiming(
  { delaySeconds, runAt, recurrence, timezone }: Timing,
  findings: Findings,
  { isStored = false } = {},
): void {
  const { error, warn, attempt } = findings;
  if (delaySeconds !== undefined && runAt !== undefined) {
    error(["runAt"], "`runAt` and `delaySeconds` both set the first run. Keep one.");
  }
  const { cron, everySeconds } = recurrence ?? {};
  if (recurrence && (cron === undefined) === (everySeconds === undefined)) {
    error(["recurrence"], "`recurrence` takes either `everySeconds` or `cron`.");
  }
  if (cron !== undefined) attempt(["recurrence", "cron"], () => checkCron(cron));

  const zone = recurrence?.timezone ?? timezone;
  if (zone === undefined) return;
  const at = recurrence?.timezone === undefined ? ["timezone"] : ["recurrence", "timezone"];
  attempt(at, () => {
    if (!isStored) refuseAbbreviation(zone);
    checkTimezone(zone);
  });
  if (timezone !== undefined && timezone !== zone) error(["timezone"], "`recurrence` has another zone. Keep one.");
  if (cron === undefined) warn(at, "Only `cron` is read in a time zone, so this is ignored.");
}
