import { valueAt } from "@/lib/core/json";
import { refuseAbbreviation } from "@/lib/core/time/time-zones";
import type { AppCheck } from "./findings";

/** Refuses an abbreviation as the time zone of a `cron` provider. */
export function checkChannelZones({ app, attempt }: AppCheck): void {
  const providers = valueAt(app.tools.modules.channels?.config, ["providers"]);
  for (const [name, provider] of Object.entries(providers ?? {})) {
    const zone = valueAt(provider, ["config", "timezone"]);
    const path = ["tools", "modules", "channels", "config", "providers", name, "config", "timezone"];
    if (typeof zone === "string") attempt(path, () => refuseAbbreviation(zone));
  }
}
