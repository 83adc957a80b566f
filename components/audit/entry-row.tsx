import { clientName } from "@/components/chat/client-badge";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { formatMs } from "@/components/ui/format-ms";
import { type AuditRow, entryKinds, keyOf } from "@/lib/core/audit/entry";
import { goTo } from "./address";
import { EntryText, streamNameOf } from "./entry-text";
import { OutcomeBadge } from "./outcome-badge";
import { formatTime } from "./time-words";

const columns = "lg:grid-cols-[7.5rem_6.25rem_minmax(0,1fr)_minmax(0,20%)_3.25rem]";

export function EntryRows({ rows }: { rows: AuditRow[] }) {
  return (
    <div className="card overflow-hidden text-xs">
      <div aria-hidden className={cn("hidden gap-x-3 border-b bg-panel px-3 py-2 text-muted lg:grid", columns)}>
        {["Time", "Outcome", "What", "Where"].map((heading) => (
          <span key={heading}>{heading}</span>
        ))}
        <span className="text-right">Took</span>
      </div>
      <ul aria-label="Entries" className="divide-y">
        {rows.map((row) => (
          <li key={keyOf(row)}>
            <Row row={row} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Row({ row }: { row: AuditRow }) {
  const { at, outcome, text, error, appId, appVersion, user, ms, tokens } = row;
  const origin = [row.client && clientName(row.client), appId && (appVersion ? `${appId} v${appVersion}` : appId), user]
    .filter(Boolean)
    .join(" · ");
  return (
    <button
      type="button"
      id={keyOf(row)}
      aria-haspopup="dialog"
      onClick={() => goTo({ entry: keyOf(row) })}
      className={cn(
        "grid w-full grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-1 px-3 py-2 text-left text-muted",
        "transition-colors hover:bg-hover/60 focus-visible:-outline-offset-2 lg:py-1.5",
        columns,
      )}
    >
      <time dateTime={at} title={at} className="whitespace-nowrap tabular-nums">
        {formatTime(at, "2-digit")}
      </time>
      <span className="flex">
        <OutcomeBadge row={row} />
      </span>
      <span className="wrap-anywhere line-clamp-4 space-x-2 max-lg:col-span-2 lg:line-clamp-3">
        <span>{kindLabelOf(row)}</span>
        {row.late && <span className="text-warning">late</span>}
        {row.imported && <Badge>Imported</Badge>}
        <Names row={row} />
        {text && (
          <span className="text-ink">
            <EntryText row={row} />
          </span>
        )}
        {tokens ? <span>{tokens.toLocaleString("en")} tokens</span> : null}
        {error && (
          <span className={cn(outcome === "failed" && "text-danger")}>
            <Message text={error} />
          </span>
        )}
      </span>
      <span className="min-w-0 *:block *:truncate max-lg:col-span-2">
        <span className="text-ink" title={streamNameOf(row)}>
          {row.isDeleted && <span className="text-muted">Deleted: </span>}
          {streamNameOf(row)}
        </span>
        <span title={origin}>{origin}</span>
      </span>
      <span className="hidden truncate text-right tabular-nums lg:block">{ms !== undefined && formatMs(ms)}</span>
    </button>
  );
}

export function kindLabelOf({ kind, step }: AuditRow): string {
  return entryKinds[step ? "step" : kind];
}

/** The hooks, the tool and the pipeline step that an entry names. */
export function Names({ row: { tool, hooks, step, kind } }: { row: AuditRow }) {
  const names = [
    hooks && (
      <span key="hooks" className="font-mono text-hook">
        {hooks.join(", ")}
      </span>
    ),
    tool && (
      <span key="tool" className="font-mono text-tool">
        {tool}
      </span>
    ),
    step && (
      <span key="step" className="font-mono text-ink">
        {step}
      </span>
    ),
  ];
  return kind === "call" ? names.reverse() : names;
}
