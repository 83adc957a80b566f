import { cn } from "@/components/ui/cn";
import { formatMs } from "@/components/ui/format-ms";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { StatusIcon, statuses } from "@/components/ui/status-badge";
import { tones } from "@/components/ui/tones";
import type { WaterfallStage } from "@/lib/core/audit/waterfall";
import { hookLink } from "./address";

const colours = { gate: "", approval: "", rule: "font-mono", hook: "font-mono text-hook", tool: "font-mono text-tool" };

/** Everything that took part in deciding one call, in order, each on the same scale of time. */
export function Waterfall({ stages, appId }: { stages: WaterfallStage[]; appId?: string }) {
  const total = stages.reduce((end, { start, ms }) => Math.max(end, start + ms), 1);
  return (
    <ol aria-label="Waterfall" className="max-h-112 divide-y overflow-y-auto rounded-md border text-xs">
      {stages.map(({ kind, name, on, status, detail, start, ms }, index) => (
        <li
          key={index}
          className="grid grid-cols-[1rem_minmax(0,1fr)_14%_3rem] items-center gap-x-2 px-2.5 py-1.5 sm:grid-cols-[1rem_minmax(0,1fr)_30%_3.5rem]"
        >
          <StatusIcon status={status} className="size-3.5!" />
          <p className="truncate">
            {kind === "hook" && appId && !name.startsWith("_") ? (
              <Link
                href={hookLink(appId, name)}
                title="Open in the editor"
                className={cn("hover:underline", colours.hook)}
              >
                {name}
              </Link>
            ) : (
              <span className={colours[kind]}>{name}</span>
            )}
            <span className="ml-2 text-muted">{kind === "rule" ? "rule" : on}</span>
          </p>
          <div aria-hidden className="relative h-1.5 rounded-full bg-hover">
            {status !== "skipped" && (
              <div
                className={cn("absolute h-full min-w-1.5 rounded-full bg-current", tones[statuses[status].tone].text)}
                style={{ left: `min(${(100 * start) / total}%, 100% - 6px)`, width: `${(100 * ms) / total}%` }}
              />
            )}
          </div>
          <span className="truncate text-right text-muted tabular-nums">{ms > 0 && formatMs(ms)}</span>
          {detail && <LongText text={detail} start={400} className="col-span-3 col-start-2 text-muted" />}
        </li>
      ))}
    </ol>
  );
}
