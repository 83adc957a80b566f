import type { Period } from "@/lib/core/audit/filter";

export const periodOptions: { value: Period; label: string }[] = [
  { value: "1h", label: "Last hour" },
  { value: "24h", label: "Last 24 hours" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
];

/** Such as "Jan 4, 08:00", in the browser's time zone. */
export function formatTime(at: string, second?: "2-digit"): string {
  const clock = { hour: "2-digit", minute: "2-digit", second, hourCycle: "h23" } as const;
  return new Date(at).toLocaleString("en", { month: "short", day: "numeric", ...clock });
}
