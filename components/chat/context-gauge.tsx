import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";

/** How much of the model's window the chat takes. */
export function ContextGauge({ tokens, window }: { tokens: number; window: number }) {
  const percent = Math.min(100, Math.round((100 * tokens) / window));
  const words = `${tokens.toLocaleString("en")} of ${window.toLocaleString("en")} tokens`;
  const ring = { cx: 8, cy: 8, r: 6, fill: "none", strokeWidth: 2.5, pathLength: 100 };
  return (
    <Tooltip content={`This chat uses ${words} in the model's context window.`}>
      <div className="flex items-center gap-1.5 px-1 text-muted text-xs tabular-nums">
        <svg viewBox="0 0 16 16" role="img" aria-label={words} className="size-4 -rotate-90">
          <circle {...ring} className="stroke-line" />
          <circle
            {...ring}
            strokeDasharray={`${Math.max(percent, 3)} 100`}
            className={cn("stroke-accent", percent >= 75 && "stroke-warning", percent >= 90 && "stroke-danger")}
          />
        </svg>
        {percent || "<1"}% of context
      </div>
    </Tooltip>
  );
}
