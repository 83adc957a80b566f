"use client";

import { Toolbar } from "radix-ui";
import { Fragment, type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import type { SourceField } from "@/lib/core/catalog/source-fields";
import { asText } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";

export const sourceDragType = "application/x-sluice-field";

interface SourceListProps {
  sources: SourceField[];
  /** The text of the templates that read from them. */
  used: string;
  /** After a click, the focus belongs in the box that took the field. With the keyboard it stays in the list. */
  onPick(source: SourceField, by: "pointer" | "keyboard"): void;
}

/** The source fields, where there are any, beside the controls that they can be put into. */
export function WithSourceList({ children, ...list }: SourceListProps & { children: ReactNode }) {
  if (list.sources.length === 0) return <div className="-ml-1.5">{children}</div>;
  return (
    <div className="grid grid-cols-[minmax(0,4fr)_minmax(0,7fr)] items-start gap-3.5">
      <SourceList {...list} />
      {children}
    </div>
  );
}

/** The list is a single tab stop, and the arrow keys move within it. */
function SourceList({ sources, used, onPick }: SourceListProps) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = sources.filter(({ isRare, placeholder }) => showsAll || !isRare || used.includes(placeholder));
  return (
    <Toolbar.Root
      orientation="vertical"
      aria-label="Source fields"
      className="flex max-h-104 min-w-0 flex-col overflow-y-auto rounded-lg border bg-panel p-1"
    >
      {shown.map((source, index) => (
        <Fragment key={source.path}>
          {source.group !== shown[index - 1]?.group && (
            <p className="shrink-0 truncate px-1.5 pt-1.5 pb-0.5 font-medium text-[11px] text-muted uppercase tracking-wide">
              {source.group}
            </p>
          )}
          <Toolbar.Button
            draggable
            aria-label={`Map ${source.title} (${source.path})`}
            title={`${source.placeholder} · ${source.type}\n${source.description}`}
            onClick={({ detail: clicks, currentTarget }) => {
              // If the button kept the focus, each space that is typed next would press it again.
              if (clicks > 0) currentTarget.blur();
              onPick(source, clicks === 0 ? "keyboard" : "pointer");
            }}
            onDragEnd={({ currentTarget }) => currentTarget.blur()}
            onDragStart={({ dataTransfer }) => {
              dataTransfer.setData(sourceDragType, source.placeholder);
              dataTransfer.setData("text/plain", source.placeholder);
            }}
            className={cn(
              "shrink-0 cursor-grab! rounded-md px-1.5 py-1 text-left text-xs hover:bg-hover focus-visible:-outline-offset-2",
              used.includes(source.placeholder) && "bg-accent/10 text-accent",
            )}
          >
            <span className="block truncate font-medium">{source.title}</span>
            <span className="block truncate font-mono text-[11px] text-muted">{sampleOf(source)}</span>
          </Toolbar.Button>
        </Fragment>
      ))}
      {shown.length < sources.length && (
        <Toolbar.Button className="link shrink-0 px-1.5 py-1 text-left text-xs" onClick={() => setShowsAll(true)}>
          {sources.length - shown.length} more
        </Toolbar.Button>
      )}
    </Toolbar.Root>
  );
}

function sampleOf({ sample, type }: SourceField): string {
  return sample === undefined || sample === "" ? type : excerpt(asText(sample), 60);
}
