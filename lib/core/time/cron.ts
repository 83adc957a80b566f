import { Cron } from "croner";
import { offsetAt } from "./time-zones";

const minuteMs = 60_000;
const dayMs = 86_400_000;

/**
 * The first time after `after` at which a cron line is due in `zone`. Daylight saving changes are handled as cron
 * handles them. A line for certain hours runs once for each of its times: at the change if that time is skipped, and at
 * its first occurrence if it is repeated. A line for every hour runs at its usual interval.
 */
export function nextCronTime(line: string, zone: string, after: number): Date | null {
  // The library is given local clock readings as if they were UTC, since its time zone support skips and repeats runs.
  const cron = new Cron(line, { utcOffset: 0, mode: "5-part" });
  const nextReading = (reading: number) => cron.nextRun(new Date(reading))?.getTime();
  const isHourly = /^(@hourly|\S+\s+(\*|0-23)(\/1)?\s)/i.test(line.trim());

  // Counting from the lower offset takes in the readings that come again once the clocks have gone back.
  const offset = Math.min(offsetAt(zone, after), offsetAt(zone, after + (isHourly ? dayMs : 0)));
  let earliest = Number.POSITIVE_INFINITY;
  for (let reading = nextReading(after + offset); reading !== undefined; reading = nextReading(reading)) {
    const times = timesOf(reading, zone);
    const first = times[0] ?? endOfJump(reading, zone);
    earliest = Math.min(earliest, ...(isHourly ? times : [first]).filter((time) => time > after));
    if (first >= earliest) break;
  }
  return Number.isFinite(earliest) ? new Date(earliest) : null;
}

/** When the zone's clocks show `reading`: usually once, twice if they go back, and never if they jump over it. */
function timesOf(reading: number, zone: string): number[] {
  const offsets = new Set([offsetAt(zone, reading - dayMs), offsetAt(zone, reading + dayMs)]);
  return [...offsets].map((offset) => reading - offset).filter((time) => time + offsetAt(zone, time) === reading);
}

/** The moment at which the clocks jump over `reading`. */
function endOfJump(reading: number, zone: string): number {
  const offsetAfter = offsetAt(zone, reading + dayMs);
  let time = reading - offsetAfter;
  while (offsetAt(zone, time) !== offsetAfter) time += minuteMs;
  return time;
}
