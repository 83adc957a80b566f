"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ListSkeleton } from "@/components/ui/skeleton";
import { useConnection } from "./connection";

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  skeleton?: ReactNode;
  children(data: Data): ReactNode;
}

/** Renders a query's data, a skeleton while it loads, or its error. If a refresh fails, a warning is added. */
export function Loaded<Data>({ query, skeleton = <ListSkeleton />, children }: LoadedProps<Data>) {
  const { data, error } = query;
  const isConnected = useConnection() === "connected";
  const retry = (
    <Button size="sm" loading={query.isFetching} onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  if (data === undefined) {
    if (!error) return skeleton;
    return (
      <Notice tone="danger" action={retry}>
        {error.message}
      </Notice>
    );
  }
  // A lost connection is reported once for the whole page, by `ConnectionNotice`.
  return (
    <>
      {error && isConnected && (
        <Notice tone="warning" title="This may be out of date" action={retry}>
          {error.message}
        </Notice>
      )}
      {children(data)}
    </>
  );
}
