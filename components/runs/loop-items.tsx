"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { IconButton, Toggle } from "@/components/ui/button";
import { statuses } from "@/components/ui/status-badge";
import type { ItemView, StepStatus, StepView } from "@/lib/core/events/run-view";
import { asText, valueAt } from "@/lib/core/json";
import { withBranches } from "@/lib/core/spec/pipeline-graph/outcomes";
import { excerpt } from "@/lib/core/text";
import { itemsPerPage, useItems } from "./queries";
import { Value } from "./step-details";
import { indentOf, TimelineRow } from "./timeline-row";

interface LoopItemsProps {
  runId: string;
  loop: StepView;
  depth: number;
  openPath: string;
  onOpen(path: string): void;
  /** The steps of the open item, given its path and that of the step to open in it. */
  children(item: ItemView, path: string, openPath: string): ReactNode;
}

const filters = ["failed", "waiting", "running", "succeeded", "queued", "skipped", "cancelled"] as const;

/** A loop's items, a page at a time, the failed ones first. */
export function LoopItems({ runId, loop, depth, openPath: asked, onOpen, children }: LoopItemsProps) {
  const [{ page, status }, show] = useState<{ page: number; status?: StepStatus }>({ page: 1 });
  const query = useItems(runId, loop, page, status);
  const { total = 0, items: counts = {} } = loop.progress ?? {};
  const count = status ? (counts[status] ?? 0) : total;
  const text = valueAt(loop.output, ["text"]);
  const openPath = withIndex(asked, loop.path, query.data?.items ?? []);
  if (total === 0)
    return (
      <p style={indentOf(depth)} className="pb-3 text-muted">
        Its list was empty.
      </p>
    );

  return (
    <div className="pb-2">
      <div style={indentOf(depth)} className="flex flex-wrap items-center gap-0.5 pr-3 pb-1">
        <fieldset aria-label={`Status of the items of ${loop.id}`} className="flex flex-1 flex-wrap gap-0.5 *:text-xs">
          {[undefined, ...filters.filter((each) => counts[each] || each === status)].map((each) => (
            <Toggle key={each ?? "all"} isOn={each === status} onClick={() => show({ page: 1, status: each })}>
              {each ? statuses[each].label : "All"}{" "}
              <span className="font-normal tabular-nums">
                {(each ? (counts[each] ?? 0) : total).toLocaleString("en")}
              </span>
            </Toggle>
          ))}
        </fieldset>
        {(page > 1 || count > itemsPerPage) && (
          <nav
            aria-label={`Pages of the items of ${loop.id}`}
            className="flex items-center text-muted text-xs tabular-nums"
          >
            <IconButton
              icon={ChevronLeft}
              label="Previous items"
              data-repeatable
              disabled={page === 1}
              onClick={() => show({ page: page - 1, status })}
            />
            {page} / {Math.max(page, Math.ceil(count / itemsPerPage))}
            <IconButton
              icon={ChevronRight}
              label="Next items"
              data-repeatable
              disabled={page * itemsPerPage >= count}
              onClick={() => show({ page: page + 1, status })}
            />
          </nav>
        )}
      </div>
      <Loaded query={query}>
        {({ items }) => (
          <ol aria-label={`Items of ${loop.id}`}>
            {items.map((item) => {
              const path = `${loop.path}[${item.index}]`;
              const isOpen = openPath.startsWith(path);
              return (
                <li
                  key={item.index}
                  aria-label={`Item ${item.index}`}
                  className={isOpen ? "border-y bg-panel/60" : undefined}
                >
                  <TimelineRow
                    of={item}
                    depth={depth}
                    isOpen={isOpen}
                    onToggle={() => onOpen(isOpen ? loop.path : (notableStep(item.steps)?.path ?? path))}
                  >
                    <span className="min-w-[3ch] shrink-0 font-mono text-muted">{item.index}</span>
                    <span className="min-w-0 flex-1 truncate">
                      <span className="font-mono">{excerpt(asText(item.item), 60)}</span>{" "}
                      {item.error && (
                        <span className="ml-1 text-danger">{excerpt(item.error.replaceAll("`", ""), 200)}</span>
                      )}
                    </span>
                  </TimelineRow>
                  {isOpen && (
                    <>
                      <div style={indentOf(depth + 1)} className="pt-1 pr-4 pb-1.5">
                        <Value title="Item" value={item.item} />
                      </div>
                      {children(item, path, openPath)}
                    </>
                  )}
                </li>
              );
            })}
          </ol>
        )}
      </Loaded>
      {text && (
        <div style={indentOf(depth)} className="pt-2 pr-4 pb-1 [&_.max-h-96]:max-h-36">
          <Value title="The loop's text" value={text} />
        </div>
      )}
    </div>
  );
}

function notableStep(steps: StepView[]): StepView | undefined {
  return withBranches(steps).findLast(({ status }) => status === "failed" || status === "waiting");
}

/**
 * Adds an item's index to a path, so `check.ask` becomes `check[3].ask`. It prefers a waiting item, then a failed one.
 */
function withIndex(openPath: string, loopPath: string, items: ItemView[]): string {
  if (!openPath.startsWith(`${loopPath}.`)) return openPath;
  const rest = openPath.slice(loopPath.length);
  const has = (wanted: StepStatus) => (item: ItemView) =>
    withBranches(item.steps).some(({ id, status }) => id === rest.split(".")[1] && status === wanted);
  const item = items.find(has("waiting")) ?? items.find(has("failed")) ?? items.find(has("succeeded")) ?? items[0];
  return item ? `${loopPath}[${item.index}]${rest}` : loopPath;
}
