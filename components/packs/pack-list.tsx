"use client";

import { Package, SearchX } from "lucide-react";
import Link from "next/link";
import { Loaded } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { ListSearch, useSearch } from "@/components/ui/list-search";
import { Pager, usePage } from "@/components/ui/pager";
import { counted } from "@/lib/core/text";
import { type PackSummary, packLink, usePacks } from "./queries";

export function PackList() {
  const query = usePacks({ search: useSearch(), page: usePage() });
  return (
    <div className="flex flex-col gap-3">
      <ListSearch label="Search packs" placeholder="Search by name or description" />
      <Loaded query={query}>
        {({ packs, hasMore }) => (
          <>
            {packs.length > 0 ? (
              <ul className="card @container divide-y overflow-hidden">
                {packs.map((pack) => (
                  <PackRow key={pack.name} pack={pack} />
                ))}
              </ul>
            ) : (
              <EmptyState className="card" icon={SearchX} title="No pack matches" description="Try a shorter search." />
            )}
            <Pager hasMore={hasMore} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function PackRow({ pack }: { pack: PackSummary }) {
  const users = pack.apps.length + pack.pinnedBy.length;
  return (
    <li>
      <Link href={packLink(pack.name)} className="list-row">
        <Package className="text-muted" />
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium">{pack.name}</p>
          {pack.description && <p className="truncate text-muted text-xs">{pack.description}</p>}
        </div>
        <PackBadges pack={pack} />
        <span className="@max-sm:hidden w-16 text-right text-muted text-xs">
          {users > 0 ? counted(users, "app") : "Not used"}
        </span>
      </Link>
    </li>
  );
}

export function PackBadges({ pack: { required, isBuiltIn, version } }: { pack: PackSummary }) {
  return (
    <>
      {required && <Badge tone="accent">Required</Badge>}
      {isBuiltIn && <Badge>Built in</Badge>}
      <Badge className="font-mono" title={`Version ${version}`}>
        v{version}
      </Badge>
    </>
  );
}
