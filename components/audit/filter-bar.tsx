"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useApps } from "@/components/apps/queries";
import { type MenuChoice, SearchMenu } from "@/components/forms/search-menu";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { type AuditRow, entryKinds, outcomes } from "@/lib/core/audit/entry";
import { clearFilters, type FilterName, filterNames, goTo, useAddress } from "./address";
import { streamNameOf } from "./entry-text";
import { FilterChip } from "./filter-chip";
import { outcomeLooks } from "./outcome-badge";
import { TimeFilter } from "./time-filter";

const typingMs = 250;

/** The audit log's search box and filters. Their menus list the names in `rows`, and also accept a typed name. */
export function FilterBar({ rows, names, children }: { rows: AuditRow[]; names: FilterName[]; children?: ReactNode }) {
  const address = useAddress();
  const apps = useApps({ limit: 200 }).data?.apps ?? [];
  const seen = (read: (row: AuditRow) => string | string[] | undefined): MenuChoice[] =>
    [...new Set(rows.flatMap((row) => read(row) ?? []))].sort().map((value) => ({ value, label: value }));

  const menus: { name: FilterName; label: string; choices: MenuChoice[]; isClosed?: true }[] = [
    {
      name: "app",
      label: "App",
      choices: apps.map(({ appId, name }) => ({ value: appId, label: name, detail: appId })),
    },
    { name: "session", label: "Chat or run", choices: streamChoices(rows) },
    { name: "user", label: "User", choices: seen((row) => row.user) },
    { name: "tool", label: "Tool", choices: seen((row) => row.tool) },
    { name: "hook", label: "Hook", choices: seen((row) => row.hooks) },
    { name: "kind", label: "Kind", choices: kindChoices, isClosed: true },
    { name: "outcome", label: "Outcome", choices: outcomeChoices, isClosed: true },
    { name: "counted", label: "Counted as", choices: countedChoices, isClosed: true },
  ];

  return (
    <search className="flex flex-wrap items-center gap-1.5">
      <SearchBox search={address.search ?? ""} />
      {menus
        .filter(({ name }) => names.includes(name) && (name !== "counted" || address.counted))
        .map(({ name, label, choices, isClosed }) => {
          const value = address[name];
          const shown = choices.find((choice) => choice.value === value)?.label ?? value;
          return (
            <FilterChip key={name} label={label} value={shown} onClear={() => goTo({ [name]: undefined })}>
              {(trigger) => (
                <SearchMenu
                  trigger={trigger}
                  label={`Filter by ${name}`}
                  choices={choices.map((choice) => ({ ...choice, isChosen: choice.value === value }))}
                  onPick={(picked) => goTo({ [name]: picked })}
                  asTyped={isClosed ? undefined : (text) => `Filter by "${text}"`}
                />
              )}
            </FilterChip>
          );
        })}
      <TimeFilter />
      {filterNames.some((name) => address[name]) && (
        <Button size="sm" variant="ghost" onClick={clearFilters}>
          Clear
        </Button>
      )}
      <div className="ml-auto empty:hidden">{children}</div>
    </search>
  );
}

const kindChoices = Object.entries(entryKinds).map(([value, label]) => ({ value, label }));
const outcomeChoices = outcomes.map((value) => ({ value, label: outcomeLooks[value].label }));
const countedChoices = [
  { value: "fires", label: "Fires" },
  { value: "failures", label: "Failures" },
];

function streamChoices(rows: AuditRow[]): MenuChoice[] {
  const streams = new Map(rows.map((row) => [row.streamId, row]));
  return [...streams].flatMap(([value, row]) => {
    const label = streamNameOf(row);
    return label ? { value, label, detail: row.appId } : [];
  });
}

function SearchBox({ search }: { search: string }) {
  // The URL is updated after a delay. Until then, the box shows the typed text.
  const [typed, setTyped] = useState<string>();
  if (typed === search) setTyped(undefined);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => goTo({ search: typed }, "replaceState"), typingMs);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="relative w-full sm:w-60">
      <Search className="pointer-events-none absolute top-1.75 left-2 size-3.5! text-muted" />
      <Input
        type="search"
        aria-label="Search the log"
        placeholder="Search arguments and results"
        className="h-7 pl-7 text-xs"
        maxLength={200}
        value={typed ?? search}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}
