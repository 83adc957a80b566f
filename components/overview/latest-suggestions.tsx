"use client";

import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { KindIcon } from "@/components/suggestions/kind-icon";
import { useLatestSuggestions } from "@/components/suggestions/queries";
import { Button } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { Link } from "@/components/ui/link";

const shownAtFirst = 4;
const note = "card px-4 py-4 text-muted";

export function LatestSuggestions() {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Loaded query={useLatestSuggestions()} skeleton={<p className={note}>Reading the log…</p>}>
      {({ suggestions }) =>
        suggestions.length === 0 ? (
          <p className={note}>Nothing to suggest.</p>
        ) : (
          <div className="card divide-y overflow-hidden">
            {suggestions.slice(0, showsAll ? undefined : shownAtFirst).map(({ appId, appName, id, ...suggestion }) => (
              <Link key={`${appId}/${id}`} href={`/apps/${appId}/suggestions`} className="list-row">
                <KindIcon kind={suggestion.kind} />
                <div className="min-w-0 flex-1">
                  <p className="wrap-anywhere font-medium">
                    <Message text={suggestion.title} />
                  </p>
                  <p className="truncate text-muted text-xs">
                    {appName} · {suggestion.summary.replaceAll("`", "")}
                  </p>
                </div>
              </Link>
            ))}
            {!showsAll && suggestions.length > shownAtFirst && (
              <Button size="sm" variant="ghost" className="w-full rounded-none" onClick={() => setShowsAll(true)}>
                Show {suggestions.length - shownAtFirst} more
              </Button>
            )}
          </div>
        )
      }
    </Loaded>
  );
}
