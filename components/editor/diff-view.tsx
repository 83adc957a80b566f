import { structuredPatch } from "diff";
import { useMemo } from "react";
import { cn } from "@/components/ui/cn";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";
import { diffTimeoutMs } from "./merge";

const looks: Record<string, string> = { "+": "bg-success/10", "-": "bg-danger/10", "\\": "text-muted" };

interface DiffViewProps {
  label: string;
  before: string;
  after: string;
  /** How many unchanged lines are shown around each change. */
  context?: number;
}

export function DiffView({ label, before, after, context = 3 }: DiffViewProps) {
  const patch = useMemo(
    () => structuredPatch("", "", before, after, "", "", { context, timeout: diffTimeoutMs }),
    [before, after, context],
  );
  return (
    <figure className="card flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden">
      <figcaption className="border-b bg-panel px-3 py-1.5 font-medium text-xs">{label}</figcaption>
      <div ref={scrollsByKeyboard} className="min-h-0 flex-1 overflow-y-auto text-xs/5 focus-visible:-outline-offset-2">
        {!patch && <p className="p-3 text-muted">They differ too much to compare line by line.</p>}
        {patch?.hunks.length === 0 && <p className="p-3 text-muted">No differences.</p>}
        {patch?.hunks.map(({ newStart, lines }) => (
          <div key={newStart} className="border-b pb-1 last:border-b-0">
            <p className="px-3 pt-1 text-muted">Line {newStart}</p>
            {lines.map((line, index) => (
              <div key={index} className={cn("flex min-h-5 font-mono", looks[line.charAt(0)])}>
                <span className="w-7 shrink-0 select-none text-center text-muted">{line.charAt(0)}</span>
                <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">{line.slice(1)}</span>
              </div>
            ))}
          </div>
        ))}
      </div>
    </figure>
  );
}
