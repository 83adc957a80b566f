import { LRUCache } from "lru-cache";
import { SluiceError } from "@/lib/core/errors";
import { quoted } from "@/lib/core/spec/reader/nearest";

/** Zones whose whole names are as short as an abbreviation. */
const shortNames = new Set("UTC UCT GMT ZULU CET EET MET WET NZ GB PRC ROC ROK CUBA EIRE IRAN".split(" "));

/** What people most often mean by an abbreviation. */
const abbreviationsByZone = {
  "Europe/London": "BST",
  "Europe/Paris": "CEST ECT",
  "Europe/Athens": "EEST",
  "Europe/Lisbon": "WEST",
  "Europe/Moscow": "MSK",
  "America/New_York": "ET EST EDT",
  "America/Chicago": "CT CST CDT",
  "America/Denver": "MT MST MDT",
  "America/Los_Angeles": "PT PST PDT",
  "America/Halifax": "AST ADT",
  "America/St_Johns": "NST NDT",
  "America/Sao_Paulo": "BRT",
  "America/Argentina/Buenos_Aires": "ART",
  "Pacific/Honolulu": "HST",
  "Pacific/Auckland": "NZST NZDT",
  "Asia/Kolkata": "IST",
  "Europe/Dublin": "IST",
  "Asia/Jerusalem": "IST",
  "Asia/Shanghai": "CST",
  "Asia/Singapore": "SGT SST",
  "Asia/Tokyo": "JST",
  "Asia/Seoul": "KST",
  "Australia/Sydney": "AET AEST AEDT",
  "Africa/Nairobi": "EAT",
  "Africa/Maputo": "CAT",
  "Africa/Johannesburg": "SAST",
};

/**
 * Throws if `zone` is an abbreviation. Those are ambiguous, and `Intl` silently picks one zone: `BST` would be
 * Bangladesh.
 */
export function refuseAbbreviation(zone: string): void {
  const letters = zone.trim().toUpperCase();
  if (!/^[A-Z]{2,4}$/.test(letters) || shortNames.has(letters)) return;
  const meant = Object.entries(abbreviationsByZone).filter(([, all]) => all.split(" ").includes(letters));
  const names = meant.map(([name]) => quoted(name)).join(" or ") || "`Europe/Oslo`";
  throw new SluiceError("invalid", `${quoted(zone)} is not the full name of a time zone. Use one such as ${names}.`);
}

export function checkTimezone(zone: string): void {
  offsetFormats.memo(zone);
}

const offsetFormats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 100,
  memoMethod(timeZone) {
    try {
      return new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    } catch {
      throw new SluiceError("invalid", `Unknown time zone ${quoted(timeZone)}. Use a name such as \`Europe/Oslo\`.`);
    }
  },
});

/** How many milliseconds the zone's clocks are ahead of UTC at `time`. */
export function offsetAt(zone: string, time: number): number {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(offsetFormats.memo(zone).format(time)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}
