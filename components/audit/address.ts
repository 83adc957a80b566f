import { useSearchParams } from "next/navigation";
import { type AuditFilter, auditFilter } from "@/lib/core/audit/filter";

export type FilterName = keyof AuditFilter;

/** The query parameters that hold the audit pages' state: the filter, the page, the open entry and live mode. */
export type Address = Partial<Record<FilterName | "before" | "entry" | "live", string>>;

export const filterNames = auditFilter.keyof().options;

export function useAddress(): Address {
  return Object.fromEntries([...useSearchParams()].filter(([, value]) => value));
}

/** The named parts of an address, as a query string. */
export function queryOf(address: Address, names: (keyof Address)[]): string {
  return String(new URLSearchParams(names.flatMap((name) => (address[name] ? [[name, address[name]]] : []))));
}

/** Changes the page's query parameters. Undefined removes one, and a new filter returns to the newest entries. */
export function goTo(changes: Address, how: "pushState" | "replaceState" = "pushState"): void {
  const url = new URL(location.href);
  if (filterNames.some((name) => name in changes)) url.searchParams.delete("before");
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history[how](null, "", url);
}

export function clearFilters(): void {
  goTo(Object.fromEntries(filterNames.map((name) => [name, undefined])));
}

export function auditLink(filter: AuditFilter): string {
  return `/audit?${queryOf(filter, filterNames)}`;
}

export function hookLink(appId: string, hookId: string): string {
  return `/apps/${appId}?${new URLSearchParams({ hook: hookId })}`;
}
