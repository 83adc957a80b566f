"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import { Loaded } from "./loaded";

interface LoadedListProps<Data> {
  query: UseQueryResult<Data>;
  label?: string;
  /** Shown when there are no rows. */
  empty: ComponentProps<typeof EmptyState>;
  /** The address's parameter for the page number, when `page` belongs to another list. */
  pageName?: string;
  children(data: Data): ReactNode[];
}

/** A query's rows in a card, with a pager below if the data says whether it `hasMore`. */
export function LoadedList<Data extends object>({ query, label, empty, pageName, children }: LoadedListProps<Data>) {
  function show(data: Data) {
    const rows = children(data);
    return (
      <>
        {rows.length === 0 ? (
          <EmptyState className="card" {...empty} />
        ) : (
          <ul aria-label={label} className="card @container divide-y overflow-hidden">
            {rows}
          </ul>
        )}
        {"hasMore" in data && <Pager name={pageName} hasMore={data.hasMore === true} />}
      </>
    );
  }
  return <Loaded query={query}>{show}</Loaded>;
}
