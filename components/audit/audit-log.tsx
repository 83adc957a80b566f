"use client";

import { ScrollText, SearchX } from "lucide-react";
import { useId } from "react";
import { useIsUpdating } from "@/components/data/connection";
import { Loaded } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Switch } from "@/components/ui/switch";
import { clearFilters, filterNames, goTo, queryOf, useAddress } from "./address";
import { CursorPager } from "./cursor-pager";
import { EntryRows } from "./entry-row";
import { FilterBar } from "./filter-bar";
import { useEntries } from "./queries";

export function AuditLog() {
  const address = useAddress();
  const isLive = Boolean(address.live);
  const asked = queryOf(address, [...filterNames, "before"]);
  const query = useEntries(asked, isLive);
  const isUpdating = useIsUpdating(query);
  const liveId = useId();

  return (
    <>
      <FilterBar rows={query.data?.entries ?? []} names={filterNames}>
        <label htmlFor={liveId} className="flex h-7 items-center gap-2 font-medium text-xs">
          <Switch
            id={liveId}
            checked={isLive}
            onCheckedChange={(isOn) => goTo({ live: isOn ? "1" : undefined, before: undefined })}
          />
          Live
          {isLive && !isUpdating && <Badge tone="warning">Not updating</Badge>}
        </label>
      </FilterBar>
      <Loaded query={query}>
        {({ entries, next }) => (
          <>
            {entries.length > 0 ? <EntryRows rows={entries} /> : asked ? <NoMatch /> : <NothingYet />}
            <CursorPager next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function NoMatch() {
  return (
    <EmptyState
      className="card"
      icon={SearchX}
      title="No entry matches"
      description="A search looks for the starts of words, in any order. The other filters take a whole name."
    >
      <Button onClick={clearFilters}>Clear the filters</Button>
    </EmptyState>
  );
}

function NothingYet() {
  return (
    <EmptyState
      className="card"
      icon={ScrollText}
      title="Nothing has happened yet"
      description="Chat with an app or run a pipeline, and each call, hook and approval appears here."
    />
  );
}
