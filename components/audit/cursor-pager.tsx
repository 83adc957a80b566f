import { ChevronRight, ChevronsLeft } from "lucide-react";
import { Button } from "@/components/ui/button";
import { goTo, useAddress } from "./address";

/** Pages by cursor rather than by number, since new entries at the top of the log would shift numbered pages. */
export function CursorPager({ next }: { next: string | null }) {
  const { before } = useAddress();
  if (!before && !next) return null;

  function turnTo(page: string | undefined) {
    goTo({ before: page, live: undefined });
    document.querySelector("h1")?.scrollIntoView({ block: "end" });
  }

  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      <Button size="sm" disabled={!before} onClick={() => turnTo(undefined)}>
        <ChevronsLeft /> Newest
      </Button>
      <Button size="sm" disabled={!next} onClick={() => turnTo(next ?? undefined)}>
        Older <ChevronRight />
      </Button>
    </nav>
  );
}
