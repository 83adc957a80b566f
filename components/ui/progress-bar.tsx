import { cn } from "./cn";
import { type Status, statuses } from "./status-badge";
import { tones } from "./tones";

export type Progress = { total: number; counts: Partial<Record<Status, number>> };

const drawn = ["succeeded", "failed", "waiting", "running"] as const;

/** A bar with a stretch in each status's colour, and how many of the items have finished. */
export function ProgressBar({ progress: { total, counts }, className }: { progress: Progress; className?: string }) {
  const { succeeded = 0, failed = 0 } = counts;
  const words = `${(succeeded + failed).toLocaleString("en")} of ${total.toLocaleString("en")}`;
  return (
    <span className={cn("flex items-center gap-2 text-[11px] text-muted tabular-nums", className)}>
      <span
        role="progressbar"
        aria-label="Finished items"
        aria-valuemax={total}
        aria-valuenow={succeeded + failed}
        className="flex h-1.5 min-w-8 flex-1 overflow-hidden rounded-full bg-line"
      >
        {drawn
          .filter((status) => counts[status])
          .map((status) => (
            <span
              key={status}
              className={cn("min-w-1 bg-current transition-[width]", tones[statuses[status].tone].text)}
              style={{ width: `${((counts[status] ?? 0) / total) * 100}%` }}
            />
          ))}
      </span>
      <span className="shrink-0">
        {words}
        {failed > 0 && <span className="text-danger">, {failed.toLocaleString("en")} failed</span>}
      </span>
    </span>
  );
}
