"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { Button } from "./button";

/** A list's page number, from 1, read from `?page=`. A second list on the same page passes another parameter `name`. */
export function usePage(name = "page"): number {
  const page = Number(useSearchParams().get(name));
  return Number.isInteger(page) && page > 0 ? page : 1;
}

export function Pager({ hasMore, name = "page" }: { hasMore: boolean; name?: string }) {
  const page = usePage(name);
  if (page === 1 && !hasMore) return null;

  function turnTo(next: number) {
    const url = new URL(location.href);
    url.searchParams.set(name, String(next));
    history.pushState(null, "", url);
  }

  return (
    <nav aria-label={name === "page" ? "Pages" : `Pages of ${name}`} className="flex items-center justify-end gap-2">
      <span className="mr-1 text-muted text-xs tabular-nums">Page {page}</span>
      <Button size="sm" data-repeatable disabled={page === 1} onClick={() => turnTo(page - 1)}>
        <ChevronLeft /> Previous
      </Button>
      <Button size="sm" data-repeatable disabled={!hasMore} onClick={() => turnTo(page + 1)}>
        Next <ChevronRight />
      </Button>
    </nav>
  );
}
